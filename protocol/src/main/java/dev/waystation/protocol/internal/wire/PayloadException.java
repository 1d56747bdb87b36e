package dev.waystation.protocol.internal.wire;

/** A sound frame whose payload does not suit its kind. The stream stays readable. */
public final class PayloadException extends WireException {
    public PayloadException(String problem) {
        super(problem);
    }
}
