package dev.waystation.protocol.internal.wire;

/** The peer's mistake. It has no stack trace, which would cost time on every bad frame and say nothing. */
public abstract sealed class WireException extends Exception permits FramingException, PayloadException {
    private final String problem;

    WireException(String problem) {
        super(problem, null, false, false);
        this.problem = problem;
    }

    @Override
    public final String getMessage() {
        return problem;
    }
}
