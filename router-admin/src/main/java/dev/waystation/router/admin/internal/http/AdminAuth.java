package dev.waystation.router.admin.internal.http;

import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may ask what. The token travels only in a header, never in a cookie, so a browser adds it to nothing by
 * itself; and as no answer has CORS headers, another site's page can neither send that header nor read an answer.
 */
final class AdminAuth {
    private static final String SCHEME = "Bearer ";

    private final byte @Nullable [] token;

    AdminAuth(@Nullable String token) {
        this.token = token == null ? null : token.getBytes(UTF_8);
    }

    void check(Access access, HttpHeaders headers) throws HttpException {
        if (access == Access.OPEN) {
            return;
        }
        if (access == Access.SUCCESSOR && headers.contains(HttpHeaderNames.ORIGIN)) {
            throw new HttpException(FORBIDDEN, "only a router may ask this, not a page");
        }
        if (token != null) {
            String given = headers.get(HttpHeaderNames.AUTHORIZATION, "");
            if (!given.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
                throw new HttpException(UNAUTHORIZED, "this needs the admin token, as 'Authorization: Bearer TOKEN'");
            }
            // Its time depends on the length of its first argument alone.
            if (!MessageDigest.isEqual(given.substring(SCHEME.length()).strip().getBytes(UTF_8), token)) {
                throw new HttpException(UNAUTHORIZED, "that is not the admin token");
            }
        } else if (access == Access.ACT) {
            throw new HttpException(
                    FORBIDDEN, "actions are off, because this port was opened without a token (--admin-token)");
        } else if (!needsNoDns(headers.get(HttpHeaderNames.HOST, "localhost"))) {
            throw new HttpException(
                    FORBIDDEN, "without a token (--admin-token), this port answers only as localhost or an IP address");
        }
    }

    /** A site that points its own name at 127.0.0.1 is its own origin to the browser, but still sends that name. */
    private static boolean needsNoDns(String hostAndPort) {
        String host = hostAndPort.replaceFirst(":[0-9]*$", "");
        return host.equalsIgnoreCase("localhost")
                || NetUtil.isValidIpV4Address(host)
                || NetUtil.isValidIpV6Address(host);
    }
}
