package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_SEATS;
import static dev.waystation.protocol.Protocol.MAX_SESSION_NAME_BYTES;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/** A session as lists and answers describe it. It is open when it is unlocked and has a free seat. */
public record SessionInfo(
        int id,
        WireString routerId,
        WireString name,
        WireString hostName,
        int players,
        int seats,
        WireString build,
        boolean open) {
    public SessionInfo {
        routerId.requireAtMost("router id", MAX_NAME_BYTES);
        name.requireAtMost("session name", MAX_SESSION_NAME_BYTES);
        hostName.requireAtMost("host name", MAX_NAME_BYTES);
        build.requireAtMost("build", MAX_NAME_BYTES);
        requireCount("players", players);
        requireCount("seats", seats);
    }

    static void requireCount(String what, int count) {
        if (count < 0 || count > MAX_SEATS) {
            throw new IllegalArgumentException(count + " " + what + " is not in 0.." + MAX_SEATS);
        }
    }

    static SessionInfo read(PayloadReader in) throws PayloadException {
        return new SessionInfo(
                in.u32(),
                in.string(MAX_NAME_BYTES),
                in.string(MAX_SESSION_NAME_BYTES),
                in.string(MAX_NAME_BYTES),
                in.u16(),
                in.u16(),
                in.string(MAX_NAME_BYTES),
                in.bool());
    }

    PayloadWriter writeTo(PayloadWriter out) {
        out.u32(id).string(routerId).string(name).string(hostName);
        return out.u16(players).u16(seats).string(build).bool(open);
    }
}
