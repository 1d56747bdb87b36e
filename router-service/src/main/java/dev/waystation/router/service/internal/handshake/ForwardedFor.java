package dev.waystation.router.service.internal.handshake;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The header X-Forwarded-For, to which each HTTP proxy appends the address that it heard the request from. */
final class ForwardedFor {
    /** Some proxies add the port, as in {@code 192.0.2.1:5000} and {@code [2001:db8::1]:5000}. */
    private static final Pattern WITH_PORT = Pattern.compile("([0-9.]+|\\[.*]):[0-9]+");

    private ForwardedFor() {}

    /**
     * Reads from the right for as long as the writer is trusted, since the player wrote whatever stands before that. A proxy
     * that names nobody is taken for the player itself.
     */
    static InetAddress player(InetAddress peer, @Nullable String header, Predicate<InetAddress> isTrusted) {
        String[] entries = header == null ? new String[0] : header.split(",", -1);
        InetAddress sender = peer;
        for (int i = entries.length - 1; i >= 0 && isTrusted.test(sender); i--) {
            InetAddress named = parse(entries[i].strip());
            if (named == null || named.isAnyLocalAddress()) { // The core does not judge the wildcard address.
                break;
            }
            sender = named;
        }
        return sender;
    }

    private static @Nullable InetAddress parse(String entry) {
        Matcher withPort = WITH_PORT.matcher(entry);
        return NetUtil.createInetAddressFromIpAddressString(withPort.matches() ? withPort.group(1) : entry);
    }
}
