package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.RouterMessage;

/** A request that is answered with an error and changes nothing. Games show the wording to their players. */
final class Refusal extends Exception {
    private final ErrorCode code;
    private final String wording;

    Refusal(ErrorCode code, String wording) {
        super(wording, null, false, false);
        this.code = code;
        this.wording = wording;
    }

    static void check(boolean condition, ErrorCode code, String wording) throws Refusal {
        if (!condition) {
            throw new Refusal(code, wording);
        }
    }

    static Refusal notInSession() {
        return new Refusal(ErrorCode.NOT_IN_SESSION, "you are not in a session");
    }

    RouterMessage toMessage() {
        return RouterMessage.Failure.of(code, wording);
    }
}
