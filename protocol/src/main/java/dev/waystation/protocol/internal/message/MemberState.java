package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;

/** A member as {@link Feature#LOBBY} describes it. */
public record MemberState(MemberInfo info, boolean away, PropertySet properties) {
    /** One from a router that knows nothing of absence and properties. */
    public static MemberState stock(MemberInfo info) {
        return new MemberState(info, false, PropertySet.EMPTY);
    }

    static MemberState read(PayloadReader in) throws PayloadException {
        return new MemberState(MemberInfo.read(in), in.bool(), PropertySet.read(in));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return properties.writeTo(info.writeTo(out).bool(away));
    }
}
