package dev.waystation.router.admin.internal.http;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;

/** A request that is answered with an error, whose body is one line that says why. */
public final class HttpException extends Exception {
    private final int status;

    public HttpException(HttpResponseStatus status, String why) {
        super(why, null, false, false);
        this.status = status.code();
    }

    FullHttpResponse toResponse() {
        return Responses.text(HttpResponseStatus.valueOf(status), String.valueOf(getMessage()));
    }
}
