package dev.waystation.protocol.internal.recovery;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/**
 * What a member needs to know in order to start a recovery.
 *
 * @param embedded whether the session's routers are inside its players' games. If not, its own address is the last successor
 * @param successors the first choice first
 */
public record Lineup(RecoveryIds ids, Quorum quorum, boolean embedded, List<Successor> successors) {
    public static final int MAX_SUCCESSORS = 4;

    /** A router that could take the session over, and the member in whose game it is, or 0. */
    public record Successor(int host, FleetMessage.Addresses router) {}

    public Lineup {
        successors = List.copyOf(successors);
    }

    static Lineup read(PayloadReader in) throws PayloadException {
        return new Lineup(
                RecoveryIds.read(in),
                Quorum.read(in),
                in.bool(),
                in.list(MAX_SUCCESSORS, field -> new Successor(field.u16(), FleetMessage.Addresses.read(field))));
    }

    PayloadWriter writeTo(PayloadWriter out) {
        quorum.writeTo(ids.writeTo(out)).bool(embedded).u32(successors.size());
        successors.forEach(successor -> successor.router.writeTo(out.u16(successor.host)));
        return out;
    }
}
