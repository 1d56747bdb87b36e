package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_PASSWORD_BYTES;
import static dev.waystation.protocol.Protocol.MAX_SESSION_NAME_BYTES;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/**
 * A session as its creator asks for it.
 *
 * @param password empty for none
 * @param graceMillis how long a member who is away keeps its seat; a u32
 */
public record SessionConfig(
        WireString name,
        WireString build,
        int seats,
        boolean unlisted,
        boolean passesOwnership,
        long graceMillis,
        SecretBytes password,
        PropertySet properties) {
    /** What REGISTER_SESSION makes. */
    public static SessionConfig stock(ClientMessage.Register request) {
        return new SessionConfig(
                request.name(),
                request.build(),
                request.seats(),
                false,
                false,
                0,
                SecretBytes.EMPTY,
                PropertySet.EMPTY);
    }

    static SessionConfig read(PayloadReader in) throws PayloadException {
        return new SessionConfig(
                in.string(MAX_SESSION_NAME_BYTES),
                in.string(MAX_NAME_BYTES),
                in.u16(),
                in.bool(),
                in.bool(),
                Integer.toUnsignedLong(in.u32()),
                SecretBytes.of(in.sizedBytes(MAX_PASSWORD_BYTES)),
                PropertySet.read(in));
    }

    PayloadWriter writeTo(PayloadWriter out) {
        out.string(name).string(build).u16(seats).bool(unlisted).bool(passesOwnership);
        return properties.writeTo(out.u32((int) graceMillis).sizedBytes(password.bytes()));
    }
}
