package dev.waystation.router.core.internal.flow;

import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.MemoryBudget;

/**
 * How much a client with heartbeats may send unasked. Credit cannot be taken back, so all that is beyond the least comes
 * from one pool. Half of the pool goes to whoever is there, which on a small router is everyone; the rest goes to those
 * who are sending much. A sender that is held back gets none.
 */
public final class CreditPolicy {
    /** It allows 10 MB/s at 100 ms. */
    private static final int MAX_WINDOW_BYTES = 1 << 20;

    private final MemoryBudget memory;
    private final long maxWindow;

    public CreditPolicy(LimitsInForce limits, MemoryBudget memory) {
        this.memory = memory;
        this.maxWindow = Math.min(MAX_WINDOW_BYTES, limits.get(Limit.BACKLOG) / 4);
    }

    /** After each of the link's turns. */
    public void renew(PlayerLink link, Heartbeat heartbeat) {
        long available = memory.unpromisedCredit() + heartbeat.promisedCredit();
        long wanted = Math.max((available - memory.creditPool() / 2) / 4, 2 * heartbeat.recentlyTaken());
        long extra = Math.max(0, Math.min(wanted, Math.min(available, memory.free()) / 4));
        heartbeat.setWindow(link.backpressure.isHeld() ? 0 : (int) Math.min(maxWindow, LinkState.FIRST_CREDIT + extra));
    }
}
