package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.memory.SharedLog;
import java.util.ArrayList;
import java.util.List;

/**
 * The members of a large session as SEATED lists them, encoded once. Each joiner's list is the one before it and one member
 * more, so a crowd that joins at once shares these bytes. Any other change starts the roster anew.
 */
final class SharedRoster {
    /** For fewer members a copy is as cheap, and nothing need be kept between joins. */
    static final int MIN_MEMBERS = 32;

    private final List<MemberState> states = new ArrayList<>();
    private final List<Chunk> chunks = new ArrayList<>();

    /** The encoded form of these members, which lasts until the next call. */
    List<Chunk> of(List<MemberState> members, SharedLog log) {
        if (members.size() < states.size() || !states.equals(members.subList(0, states.size()))) {
            clear();
        }
        for (MemberState member : members.subList(states.size(), members.size())) {
            byte[] bytes = member.writeTo(new PayloadWriter()).toBytes();
            chunks.add(log.addBody(bytes, 0, bytes.length));
            states.add(member);
        }
        return chunks;
    }

    void clear() {
        chunks.forEach(Chunk::release);
        chunks.clear();
        states.clear();
    }
}
