package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.FleetMessage.Redirect;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Transport;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Which router a link dials: each of the addresses that it was given, and then wherever a fleet sends it. */
public final class RoutePlanner {
    static final int MAX_REDIRECTS = 3;

    private final Deque<RouterAddress> fallbacks = new ArrayDeque<>();
    private RouterAddress next;
    private RouterAddress dialled;
    private int redirects;
    private boolean mayBeRedirected = true;

    RoutePlanner(RouterAddress given) {
        fallbacks.addAll(given.each());
        next = fallbacks.remove();
        dialled = next;
    }

    /**
     * The best of a router's addresses for a client that reached the fleet in this way. An encrypted client stays so: a plain
     * address is then dialled with TLS, which a router serves on the same port, and with the client's own pin.
     */
    public static RouterAddress choose(Addresses router, RouterAddress current) throws PayloadException {
        RouterAddress best = null;
        for (WireString text : router.all()) {
            RouterAddress address = parse(text);
            if (address != null && (best == null || likeness(address, current) > likeness(best, current))) {
                best = address;
            }
        }
        if (best == null) {
            throw new PayloadException("it named a router by no address that can be dialled");
        }
        if (!current.transport().isEncrypted() || best.transport().isEncrypted()) {
            return best;
        }
        return current.pin().isPresent()
                ? best.pinned(current.pin().get())
                : best.over(best.transport().isWebSocket() ? Transport.WSS : Transport.TLS);
    }

    /** Returns the {@link #next} router, which is from now on the one that was {@link #dialled}. */
    RouterAddress dial() {
        dialled = next;
        return dialled;
    }

    RouterAddress dialled() {
        return dialled;
    }

    /** Where the next connection goes. */
    RouterAddress next() {
        return next;
    }

    boolean mayBeRedirected() {
        return mayBeRedirected;
    }

    /** How many more routers would be tried, should the present one fail. */
    int fallbacks() {
        return fallbacks.size();
    }

    /** Once a router that the game named has answered, its word stands. */
    void onWelcome() {
        if (redirects == 0) {
            fallbacks.clear();
        }
    }

    /** The address that was dialled may be a balancer's, which would not lead to this router again. */
    void onHome(Addresses router) throws PayloadException {
        next = choose(router, next);
    }

    void moveTo(RouterAddress successor) {
        next = successor;
        dialled = successor;
    }

    void follow(Redirect redirect) throws PayloadException {
        if (!mayBeRedirected) {
            throw new PayloadException("a REDIRECT, although it was asked to serve the request itself");
        }
        RouterAddress target = choose(redirect.router(), next);
        fallbacks.clear();
        if (redirect.optional()) {
            fallbacks.add(next);
        }
        next = target;
        redirects++;
        mayBeRedirected = !redirect.last() && redirects < MAX_REDIRECTS;
    }

    /** Returns false if there is nowhere else to try. A router that sent the link away must now serve it. */
    boolean fallBack() {
        if (fallbacks.isEmpty()) {
            return false;
        }
        next = fallbacks.remove();
        mayBeRedirected = redirects == 0;
        return true;
    }

    /** A firewall that lets one kind of connection through may stop the other, so that counts most. */
    private static int likeness(RouterAddress address, RouterAddress current) {
        return (address.transport().isWebSocket() == current.transport().isWebSocket() ? 2 : 0)
                + (address.transport().isEncrypted() == current.transport().isEncrypted() ? 1 : 0);
    }

    /** Null for a transport that a later version has added. */
    private static @Nullable RouterAddress parse(WireString text) {
        try {
            return RouterAddress.parse(text.text()).each().get(0);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
