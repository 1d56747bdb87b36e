package dev.waystation.router.core.internal.limit;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.port.CloseCause;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts connections against the router's limit and their address's. A player who is away still counts. */
public final class ConnectionLimiter {
    /** Why there is no room. */
    public record Denial(CloseCause cause, String detail) {}

    private final LimitsInForce limits;
    private final AddressQuota quota = new AddressQuota();
    private int count;

    public ConnectionLimiter(LimitsInForce limits) {
        this.limits = limits;
    }

    public int count() {
        return count;
    }

    /** Why there is no room for one more from this address, or null if there is. */
    public @Nullable Denial check(InetAddress address) {
        if (count >= limits.get(Limit.CONNECTIONS)) {
            return new Denial(CloseCause.ROUTER_FULL, "it takes " + count + " connections; try again later");
        }
        long limit = limits.get(Limit.CONNECTIONS_PER_ADDRESS);
        if (!quota.hasRoom(address, limit)) {
            return new Denial(CloseCause.ADDRESS_FULL, "it takes " + limit + " connections from one address");
        }
        return null;
    }

    /** The same for one more from each of these. */
    public @Nullable Denial check(List<InetAddress> addresses) {
        Denial denial = null;
        int added = 0;
        while (added < addresses.size() && (denial = check(addresses.get(added))) == null) {
            add(addresses.get(added++));
        }
        addresses.subList(0, added).forEach(this::remove);
        return denial;
    }

    public void add(InetAddress address) {
        count++;
        quota.add(address);
    }

    public void remove(InetAddress address) {
        count--;
        quota.remove(address);
    }
}
