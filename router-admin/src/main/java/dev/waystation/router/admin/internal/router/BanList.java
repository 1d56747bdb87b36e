package dev.waystation.router.admin.internal.router;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.RouterAdmin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The operator's bans, laid over the router's own address filter so that either can change alone. Safe from any thread. */
public final class BanList {
    static final int MAX_BANS = 1024;

    private final RouterAdmin router;

    /** With what each range's players are told. */
    @GuardedBy("this")
    private final Map<AddressRange, String> bans = new LinkedHashMap<>();

    @GuardedBy("this")
    private AddressFilter withoutBans = AddressFilter.anyone();

    /** What the router was last given from here. */
    @GuardedBy("this")
    private AddressFilter withBans = withoutBans;

    public BanList(RouterAdmin router) {
        this.router = router;
    }

    /** Replaces the router's own filter. Returns how many connections that closed. */
    public synchronized int restrict(AddressFilter filter) {
        withoutBans = filter;
        withBans = filter.denying(bans);
        return router.restrict(withBans);
    }

    /** Returns how many connections it closed, or empty if the list is full. */
    synchronized OptionalInt ban(AddressRange range, String wording) {
        if (bans.size() == MAX_BANS && !bans.containsKey(range)) {
            return OptionalInt.empty();
        }
        bans.put(range, wording);
        return OptionalInt.of(enforce());
    }

    /** Returns whether it was banned. */
    synchronized boolean unban(AddressRange range) {
        boolean wasBanned = bans.remove(range) != null;
        enforce();
        return wasBanned;
    }

    synchronized List<AddressRange> ranges() {
        return List.copyOf(bans.keySet());
    }

    /** A filter that did not come from here is the router's own: the one that it started with, or one that a game has set. */
    @GuardedBy("this")
    private int enforce() {
        AddressFilter current = router.filter();
        return restrict(current.equals(withBans) ? withoutBans : current);
    }
}
