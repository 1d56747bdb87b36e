package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/**
 * What {@link Feature#SHARED_STATE} adds to a member.
 *
 * @param account empty for none
 */
public record MemberDetails(int id, boolean spectator, WireString account) {
    public static final WireString NO_ACCOUNT = WireString.cut("", 0);

    /** Such a member needs no mention. */
    public boolean isPlain() {
        return !spectator && account.isEmpty();
    }

    public static MemberDetails read(PayloadReader in) throws PayloadException {
        return new MemberDetails(MemberInfo.readId(in), in.bool(), in.string(Protocol.MAX_ACCOUNT_BYTES));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.u32(id).bool(spectator).string(account);
    }
}
