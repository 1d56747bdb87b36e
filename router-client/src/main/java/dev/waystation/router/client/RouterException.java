package dev.waystation.router.client;

import java.io.IOException;

/** A request that was waited for has failed. */
public final class RouterException extends IOException {
    private final transient Reason reason;

    RouterException(Reason reason) {
        super(reason.toString(), reason.cause().orElse(null));
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
