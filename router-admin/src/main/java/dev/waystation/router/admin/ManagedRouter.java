package dev.waystation.router.admin;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.router.admin.internal.router.BanList;
import dev.waystation.router.admin.internal.router.Drain;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.service.Router;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A router with the drain and the bans that its admin port controls, for a program that acts on them too, as {@code waystation
 * serve} does on a signal. Most games need only {@link AdminConfig#start(Router)}. Safe from any thread.
 */
public final class ManagedRouter {
    final Router router;
    final Drain drain;
    final BanList bans;

    private ManagedRouter(Router router) {
        this.router = router;
        this.drain = new Drain(router);
        this.bans = new BanList(router.admin());
    }

    /** Make one for each router. The caller still closes the router. */
    public static ManagedRouter of(Router router) {
        return new ManagedRouter(router);
    }

    /** Replaces the router's address filter, and keeps the operator's bans. Returns how many connections it closed. */
    @CanIgnoreReturnValue
    public int restrict(AddressFilter filter) {
        return bans.restrict(filter);
    }

    /** Bounds a drain that is given no time of its own. With null, as at first, it lasts until the games end. */
    public void setDrainTimeout(@Nullable Duration timeout) {
        drain.setDefaultTimeout(timeout);
    }

    /** Starts a drain, and returns when the ports are free. One that is under way keeps its deadline, if it has one. */
    public void drain() {
        drain.start();
    }

    /** Whether a drain has run its course, because the last player has gone or its time is up. Then close the router. */
    public boolean isDrained() {
        return drain.isOver();
    }
}
