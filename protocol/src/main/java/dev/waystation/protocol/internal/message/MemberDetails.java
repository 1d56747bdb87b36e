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
 * @param runsRouter whether the router is inside this member's game, and so goes when it does
 * @param account empty for none
 */
public record MemberDetails(int id, boolean spectator, boolean runsRouter, WireString account) {
    public static final WireString NO_ACCOUNT = WireString.cut("", 0);

    private static final int SPECTATOR = 1;
    private static final int RUNS_ROUTER = 2;

    /** Such a member needs no mention. */
    public boolean isPlain() {
        return !spectator && !runsRouter && account.isEmpty();
    }

    public static MemberDetails read(PayloadReader in) throws PayloadException {
        int id = MemberInfo.readId(in);
        int roles = in.u8();
        if (roles > (SPECTATOR | RUNS_ROUTER)) {
            throw new PayloadException("member " + id + " has the unknown roles " + roles);
        }
        return new MemberDetails(
                id, (roles & SPECTATOR) != 0, (roles & RUNS_ROUTER) != 0, in.string(Protocol.MAX_ACCOUNT_BYTES));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        int roles = (spectator ? SPECTATOR : 0) | (runsRouter ? RUNS_ROUTER : 0);
        return out.u32(id).u8(roles).string(account);
    }
}
