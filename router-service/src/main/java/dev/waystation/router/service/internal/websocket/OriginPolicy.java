package dev.waystation.router.service.internal.websocket;

import dev.waystation.protocol.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which web pages may open a WebSocket. Without this, any page that a player visits could reach the routers on their LAN. */
public final class OriginPolicy {
    public static final OriginPolicy OWN_HOST = new OriginPolicy(List.of());

    private static final String ANY = "*";
    private static final String OPAQUE = "null";
    private static final String SUBDOMAINS = "://*.";
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final Pattern ORIGIN =
            Pattern.compile("[a-z][a-z0-9+.-]*://(?:\\*\\.)?([a-z0-9._-]+|\\[[0-9a-f:.]+])(?::[0-9]{1,5})?");

    private final List<String> allowed;

    private OriginPolicy(List<String> allowed) {
        this.allowed = allowed;
    }

    public static OriginPolicy of(List<String> origins) {
        return new OriginPolicy(origins.stream().map(OriginPolicy::checked).toList());
    }

    private static String checked(String text) {
        String origin = normalize(text.strip().replaceFirst("/$", ""));
        if (!origin.equals(ANY)
                && !origin.equals(OPAQUE)
                && !ORIGIN.matcher(origin).matches()) {
            throw new IllegalArgumentException(Printable.quote(text) + " is not an origin; use a scheme and a host with"
                    + " no path, as in https://play.example or https://*.example.com:8443, or * for any page");
        }
        return origin;
    }

    /** As browsers write it: in lower case, and without the scheme's own port. */
    private static String normalize(String origin) {
        return origin.toLowerCase(Locale.ROOT).replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }

    /** Takes a request's Origin and Host headers. Only browsers send the first, and any other program could forge it. */
    boolean allows(@Nullable String originHeader, @Nullable String hostHeader) {
        if (originHeader == null || allowed.contains(ANY)) {
            return true;
        }
        String origin = normalize(originHeader);
        Matcher parts = ORIGIN.matcher(origin);
        if (!parts.matches()) {
            return allowed.contains(origin);
        }
        if (allowed.isEmpty()) {
            return LOOPBACK.contains(parts.group(1))
                    || (hostHeader != null && parts.group(1).equalsIgnoreCase(hostHeader.replaceFirst(":\\d+$", "")));
        }
        return allowed.stream().anyMatch(entry -> matches(entry, origin));
    }

    private static boolean matches(String entry, String origin) {
        int star = entry.indexOf(ANY);
        return entry.contains(SUBDOMAINS)
                ? origin.startsWith(entry.substring(0, star)) && origin.endsWith(entry.substring(star + 1))
                : entry.equals(origin);
    }
}
