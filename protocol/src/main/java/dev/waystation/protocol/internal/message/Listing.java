package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;

/** A session as {@link Feature#LOBBY} describes it. */
public record Listing(SessionInfo info, boolean hasPassword, PropertySet properties) {
    /** The lengths of four strings, an id, two counts and two flags. */
    private static final int FIXED_BYTES = 26;

    /** One from a router that knows nothing of passwords and properties. */
    public static Listing stock(SessionInfo info) {
        return new Listing(info, false, PropertySet.EMPTY);
    }

    public int wireSize() {
        int names =
                info.routerId().size() + info.name().size() + info.hostName().size();
        return FIXED_BYTES + names + info.build().size() + properties.wireSize();
    }

    public static Listing read(PayloadReader in) throws PayloadException {
        return new Listing(SessionInfo.read(in), in.bool(), PropertySet.read(in));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return properties.writeTo(info.writeTo(out).bool(hasPassword));
    }
}
