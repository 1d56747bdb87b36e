package dev.waystation.cli.admin;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;

/** A request that is answered with an error, whose body is one line that says why. */
final class Rejection extends Exception {
    private final int status;

    Rejection(HttpResponseStatus status, String why) {
        super(why, null, false, false);
        this.status = status.code();
    }

    FullHttpResponse toResponse() {
        return Response.text(HttpResponseStatus.valueOf(status), String.valueOf(getMessage()));
    }
}
