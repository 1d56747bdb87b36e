package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_NETWORK_ID;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/** A member as lists and notices describe it. */
public record MemberInfo(int id, WireString name, WireString build, boolean owner) {
    public MemberInfo {
        name.requireAtMost("player name", MAX_NAME_BYTES);
        build.requireAtMost("build", MAX_NAME_BYTES);
    }

    static MemberInfo read(PayloadReader in) throws PayloadException {
        return new MemberInfo(readId(in), in.string(MAX_NAME_BYTES), in.string(MAX_NAME_BYTES), in.bool());
    }

    static int readId(PayloadReader in) throws PayloadException {
        int id = in.u32();
        if (id < 1 || id > MAX_NETWORK_ID) {
            throw new PayloadException(
                    "network id " + Integer.toUnsignedString(id) + " is not in 1.." + MAX_NETWORK_ID);
        }
        return id;
    }

    PayloadWriter writeTo(PayloadWriter out) {
        return out.u32(id).string(name).string(build).bool(owner);
    }
}
