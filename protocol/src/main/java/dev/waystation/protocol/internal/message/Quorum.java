package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;
import java.util.Set;

/**
 * Who must agree before a session goes on without its router. While its voters change, a majority of both the old and the
 * new ones must, so that any two quorums share a member however much of the change each has heard of.
 *
 * @param settled the voters that a majority is known to have heard of
 * @param current the voters now
 * @param present all members who are worth waiting a moment for, voters or not
 */
public record Quorum(List<Integer> settled, List<Integer> current, List<Integer> present) {
    public Quorum {
        settled = List.copyOf(settled);
        current = List.copyOf(current);
        present = List.copyOf(present);
    }

    public boolean isMetBy(Set<Integer> members) {
        return isMajority(members, current) && (settled.isEmpty() || isMajority(members, settled));
    }

    public static boolean isMajority(Set<Integer> members, List<Integer> voters) {
        return 2 * voters.stream().filter(members::contains).count() > voters.size();
    }

    public static Quorum read(PayloadReader in) throws PayloadException {
        return new Quorum(readIds(in), readIds(in), readIds(in));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return writeIds(writeIds(writeIds(out, settled), current), present);
    }

    public static List<Integer> readIds(PayloadReader in) throws PayloadException {
        return in.list(Protocol.MAX_NETWORK_ID, PayloadReader::u16);
    }

    public static PayloadWriter writeIds(PayloadWriter out, List<Integer> ids) {
        out.u32(ids.size());
        ids.forEach(out::u16);
        return out;
    }
}
