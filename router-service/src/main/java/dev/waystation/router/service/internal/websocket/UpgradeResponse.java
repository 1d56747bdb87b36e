package dev.waystation.router.service.internal.websocket;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.websocket.HttpHead;
import dev.waystation.protocol.internal.websocket.WebSocket;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request on the WebSocket port.
 *
 * @param refusal why the socket is no WebSocket now, if it is not; safe for a log
 */
public record UpgradeResponse(String response, @Nullable String refusal) {
    private static final int MAX_QUOTED_CHARS = 100;

    /** Any path will do, because a proxy passes on the one under which its site offers the router. */
    static UpgradeResponse answer(HttpHead request, OriginPolicy origins) {
        String[] line = request.firstLine().split(" ", -1);
        String key = request.header("sec-websocket-key");
        String origin = request.header("origin");
        if (line.length != 3 || !line[0].equals("GET") || !line[2].equals("HTTP/1.1")) {
            return badRequest("a WebSocket opens with a GET request in HTTP/1.1");
        }
        if (!request.lists("upgrade", "websocket")
                || !request.lists("connection", "upgrade")
                || !request.lists("sec-websocket-version", WebSocket.VERSION)) {
            return refuse("426 Upgrade Required", "this is a Waystation router, which takes only WebSockets here");
        }
        if (key == null || !key.matches("[A-Za-z0-9+/]{22}==")) {
            return badRequest("Sec-WebSocket-Key must be 16 bytes in Base64");
        }
        String host = dialledHost(request);
        if (!origins.allows(origin, host)) {
            return forbidden("the origin " + quote(String.valueOf(origin)) + " is not among those allowed at the host "
                    + quote(String.valueOf(host))
                    + "; list it in --ws-origin, or have the proxy pass the Host header on");
        }
        return new UpgradeResponse(
                head(
                        "101 Switching Protocols",
                        "Upgrade: websocket",
                        "Connection: Upgrade",
                        "Sec-WebSocket-Accept: " + WebSocket.accept(key)),
                null);
    }

    /** A page cannot add a header to a WebSocket's request, so X-Forwarded-Host needs no trust in whoever sent it. */
    private static @Nullable String dialledHost(HttpHead request) {
        String forwarded = request.header("x-forwarded-host");
        return forwarded == null ? request.header("host") : forwarded.split(",", 2)[0].strip();
    }

    static UpgradeResponse badRequest(String why) {
        return refuse("400 Bad Request", why);
    }

    public static UpgradeResponse forbidden(String why) {
        return refuse("403 Forbidden", why);
    }

    /** A request is read, and this is written, as Latin-1: one byte for each character. */
    private static UpgradeResponse refuse(String status, String why) {
        String head = head(
                status,
                "Content-Type: text/plain; charset=iso-8859-1",
                "X-Content-Type-Options: nosniff",
                "Content-Length: " + (why.length() + 1),
                "Sec-WebSocket-Version: " + WebSocket.VERSION,
                "Connection: close");
        return new UpgradeResponse(head + why + "\n", why);
    }

    private static String head(String status, String... headers) {
        return "HTTP/1.1 " + status + "\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
    }

    private static String quote(String text) {
        return Printable.quote(text.substring(0, Math.min(text.length(), MAX_QUOTED_CHARS)));
    }
}
