package dev.waystation.router.admin.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.waystation.protocol.Printable;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;

/** Makes the admin port's answers. */
public final class Responses {
    @FunctionalInterface
    public interface Fields {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private static final int FORMAT_VERSION = 1;
    private static final JsonFactory JSON = new JsonFactory();

    /** Only the page's own files run, and no other site may frame its buttons. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private Responses() {}

    public static FullHttpResponse text(HttpResponseStatus status, String line) {
        return of(status, "text/plain; charset=utf-8", (Printable.escape(line) + "\n").getBytes(UTF_8));
    }

    /** One object, with its format's version. */
    public static FullHttpResponse json(Fields fields) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("version", FORMAT_VERSION);
            fields.writeTo(json);
            json.writeEndObject();
        }
        return json(text.toString());
    }

    /** The text must be on one line. */
    public static FullHttpResponse json(String text) {
        // It may be shown on a terminal, which obeys some characters that JSON allows. Their escapes are JSON's too.
        byte[] body = (Printable.escape(text) + "\n").getBytes(UTF_8);
        return of(HttpResponseStatus.OK, "application/json", body);
    }

    /** A time as a JSON number of milliseconds, to the microsecond. */
    public static BigDecimal millis(Duration time) {
        return BigDecimal.valueOf(time.toNanos() / 1000, 3);
    }

    public static FullHttpResponse of(HttpResponseStatus status, String type, byte[] body) {
        var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length)
                .set(HttpHeaderNames.CONNECTION, "close")
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .set("x-content-type-options", "nosniff")
                .set("cross-origin-resource-policy", "same-origin");
        if (status.equals(HttpResponseStatus.UNAUTHORIZED)) {
            response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
        }
        return response;
    }
}
