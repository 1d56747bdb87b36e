package dev.waystation.protocol.internal.websocket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waystation.protocol.internal.wire.FramingException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first line and the headers of a request or a response: as much of HTTP as opening a WebSocket takes. */
public final class HttpHead {
    /** A browser sends the cookies of the whole domain. */
    public static final int MAX_BYTES = 16 * 1024;

    private static final int EMPTY_LINE = 0x0D0A0D0A;

    private final String firstLine;
    private final Map<String, String> headers = new HashMap<>();

    private HttpHead(String text) throws FramingException {
        String[] lines = text.split("\r\n", -1);
        firstLine = lines[0];
        for (int i = 1; !lines[i].isEmpty(); i++) {
            int colon = lines[i].indexOf(':');
            if (colon < 1) {
                throw new FramingException("an HTTP header has no name");
            }
            headers.merge(
                    lines[i].substring(0, colon).toLowerCase(Locale.ROOT),
                    lines[i].substring(colon + 1).trim(),
                    (earlier, later) -> earlier + "," + later);
        }
    }

    public String firstLine() {
        return firstLine;
    }

    /** By its name in lower case. A header that is repeated gives its values joined by commas. */
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    /** Whether the header is a list with this word in it, in any letter case. */
    public boolean lists(String name, String word) {
        for (String item : headers.getOrDefault(name, "").split(",", -1)) {
            if (item.trim().equalsIgnoreCase(word)) {
                return true;
            }
        }
        return false;
    }

    /** Collects one head from bytes that arrive in any pieces. */
    public static final class Reader {
        private final ByteArrayOutputStream seen = new ByteArrayOutputStream();
        private int lastFour;

        /** Returns null until the head is whole. What follows it stays in the buffer. */
        public @Nullable HttpHead read(ByteBuffer bytes) throws FramingException {
            while (bytes.hasRemaining()) {
                int next = bytes.get() & 0xFF;
                if (next < ' ' && next != '\r' && next != '\n' && next != '\t') {
                    throw new FramingException("it does not speak HTTP");
                }
                if (seen.size() == MAX_BYTES) {
                    throw new FramingException("its HTTP headers are over " + MAX_BYTES + " bytes");
                }
                seen.write(next);
                lastFour = lastFour << Byte.SIZE | next;
                if (lastFour == EMPTY_LINE) {
                    return new HttpHead(new String(seen.toByteArray(), ISO_8859_1));
                }
            }
            return null;
        }
    }
}
