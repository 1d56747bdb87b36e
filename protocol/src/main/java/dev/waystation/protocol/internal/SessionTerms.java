package dev.waystation.protocol.internal;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_PASSWORD_BYTES;
import static dev.waystation.protocol.Protocol.MAX_SESSION_NAME_BYTES;

/**
 * A session as its creator asks for it.
 *
 * @param password empty for none
 * @param graceMillis how long a member who is away keeps its seat; a u32
 */
public record SessionTerms(
        WireString name,
        WireString build,
        int seats,
        boolean unlisted,
        boolean passesOwnership,
        long graceMillis,
        Opaque password,
        PropertySet properties) {
    /** What REGISTER_SESSION makes. */
    public static SessionTerms stock(ClientMessage.Register request) {
        return new SessionTerms(
                request.name(), request.build(), request.seats(), false, false, 0, Opaque.EMPTY, PropertySet.EMPTY);
    }

    static SessionTerms read(PayloadReader in) throws PayloadException {
        return new SessionTerms(
                in.string(MAX_SESSION_NAME_BYTES),
                in.string(MAX_NAME_BYTES),
                in.u16(),
                in.bool(),
                in.bool(),
                Integer.toUnsignedLong(in.u32()),
                Opaque.of(in.sizedBytes(MAX_PASSWORD_BYTES)),
                PropertySet.read(in));
    }

    PayloadWriter writeTo(PayloadWriter out) {
        out.string(name).string(build).u16(seats).bool(unlisted).bool(passesOwnership);
        return properties.writeTo(out.u32((int) graceMillis).sizedBytes(password.bytes()));
    }
}
