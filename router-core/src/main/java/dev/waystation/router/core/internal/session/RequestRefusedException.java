package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.RouterMessage;

/** A request that is answered with an error and changes nothing. Games show the wording to their players. */
public final class RequestRefusedException extends Exception {
    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace.
    private static final RequestRefusedException FOR_NOW =
            new RequestRefusedException(ErrorCode.ROUTER_FULL, "the router is short of memory; try again shortly");

    private final ErrorCode code;
    private final String wording;

    public RequestRefusedException(ErrorCode code, String wording) {
        super(wording, null, false, false);
        this.code = code;
        this.wording = wording;
    }

    public static void check(boolean condition, ErrorCode code, String wording) throws RequestRefusedException {
        if (!condition) {
            throw new RequestRefusedException(code, wording);
        }
    }

    /** For a request whose answer has no room yet. It is tried again, where that can be done, and not answered. */
    static RequestRefusedException forNow() {
        return FOR_NOW;
    }

    public boolean isForNow() {
        return equals(FOR_NOW);
    }

    static RequestRefusedException notInSession() {
        return new RequestRefusedException(ErrorCode.NOT_IN_SESSION, "you are not in a session");
    }

    RouterMessage toMessage() {
        return RouterMessage.Failure.of(code, wording);
    }
}
