package dev.waystation.protocol.internal.wire;

/** The byte stream is broken, so the connection cannot go on. */
public non-sealed class FramingException extends WireException {
    public FramingException(String problem) {
        super(problem);
    }
}
