package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.RouterMessage;

/** A request that is answered with an error and changes nothing. Games show the wording to their players. */
public final class RequestRefusedException extends Exception {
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

    static RequestRefusedException notInSession() {
        return new RequestRefusedException(ErrorCode.NOT_IN_SESSION, "you are not in a session");
    }

    RouterMessage toMessage() {
        return RouterMessage.Failure.of(code, wording);
    }
}
