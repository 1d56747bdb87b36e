package dev.waystation.cli.admin;

import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.RouterAdmin;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Joins the configured address lists with the bans of the admin port, so that a reload keeps those. Safe from any thread. */
public final class Doorkeeper {
    private static final int MAX_BANS = 1024;

    private final RouterAdmin router;
    private final Set<AddressRange> bans = new LinkedHashSet<>();
    private List<AddressRange> allowed;
    private List<AddressRange> denied;

    /** Takes the lists that the router was started with. */
    public Doorkeeper(RouterAdmin router, List<AddressRange> allowed, List<AddressRange> denied) {
        this.router = router;
        this.allowed = allowed;
        this.denied = denied;
    }

    public synchronized void setLists(List<AddressRange> allowed, List<AddressRange> denied) {
        this.allowed = allowed;
        this.denied = denied;
        enforce();
    }

    /** Returns how many connections it closed. */
    synchronized int ban(AddressRange range) throws Rejection {
        if (bans.size() == MAX_BANS && !bans.contains(range)) {
            throw new Rejection(
                    HttpResponseStatus.CONFLICT, "there are " + MAX_BANS + " bans already; move some to the deny list");
        }
        bans.add(range);
        return enforce();
    }

    /** Returns whether it was banned. */
    synchronized boolean unban(AddressRange range) {
        boolean wasBanned = bans.remove(range);
        enforce();
        return wasBanned;
    }

    synchronized List<AddressRange> bans() {
        return List.copyOf(bans);
    }

    private int enforce() {
        return router.restrict(AddressFilter.of(
                allowed, Stream.concat(denied.stream(), bans.stream()).toList()));
    }
}
