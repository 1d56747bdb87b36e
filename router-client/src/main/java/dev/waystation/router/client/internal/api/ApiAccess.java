package dev.waystation.router.client.internal.api;

import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.client.Applicant;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.MessageTooLargeException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.Ticket;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the internal packages may do to the exported types and a game may not, which Java has no modifier for. {@link
 * Multiplayer}, where every use of the client starts, installs the one instance.
 */
public abstract class ApiAccess {
    private static @Nullable ApiAccess instance;

    protected ApiAccess() {}

    public static void install(ApiAccess access) {
        instance = access;
    }

    public static ApiAccess get() {
        return requireNonNull(instance, "Multiplayer has not been loaded");
    }

    public abstract Reason reason(Reason.Kind kind, String message, @Nullable Exception cause);

    public abstract RouterException exception(Reason reason);

    public abstract MessageTooLargeException tooLarge(int bytes, String bound);

    public abstract <T> Request<T> request(Promise<T> promise);

    public abstract SessionListing listing(RouterAddress router, Listing listing);

    public abstract Invite invite(RouterAddress router, InviteCode code);

    public abstract Ticket ticket(RouterAddress router, Token secret);

    public abstract Member member(MemberState state, @Nullable MemberDetails details);

    public abstract Applicant applicant(Member player, Function<StateRequest.Admit, Request<Member>> answer);

    public abstract void setOwner(Member member, boolean owner);

    public abstract void setRunsRouter(Member member, boolean runsRouter);

    public abstract void setAway(Member member, boolean away);

    public abstract void setProperties(Member member, Map<String, String> properties);
}
