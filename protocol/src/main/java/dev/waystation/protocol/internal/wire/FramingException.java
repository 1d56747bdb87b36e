package dev.waystation.protocol.internal.wire;

/** The byte stream is broken, so the connection cannot go on. */
public final class FramingException extends WireException {
    public FramingException(String problem) {
        super(problem);
    }
}
