package dev.waystation.router.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.StateRequest;
import java.util.function.Function;

/**
 * A player who asks to join a session with {@linkplain SessionOptions#authority authority}, and hears nothing of it until
 * the owner has admitted them. The answer may come later and from any thread, but the player waits only as long as its own
 * timeout. After that, answering fails as {@link Reason.Kind#NO_SUCH_MEMBER}.
 */
public final class Applicant {
    private final Member player;
    private final Function<StateRequest.Admit, Request<Member>> answer;

    Applicant(Member player, Function<StateRequest.Admit, Request<Member>> answer) {
        this.player = player;
        this.answer = answer;
    }

    /** Who it is, with its name, account, properties and role. It is no member yet. */
    public Member player() {
        return player;
    }

    /** Lets the player in, if there is still room. {@code onMemberJoined} follows. */
    @CanIgnoreReturnValue
    public Request<Member> admit() {
        return answer.apply(new StateRequest.Admit(player.id(), true, WireString.cut("", 0)));
    }

    /** The player's join fails as {@link Reason.Kind#NOT_ADMITTED}, with the first 255 bytes of this reason. */
    @CanIgnoreReturnValue
    public Request<Member> refuse(String reason) {
        return answer.apply(
                new StateRequest.Admit(player.id(), false, WireString.cut(reason, Protocol.MAX_REASON_BYTES)));
    }

    @Override
    public String toString() {
        return player.toString();
    }
}
