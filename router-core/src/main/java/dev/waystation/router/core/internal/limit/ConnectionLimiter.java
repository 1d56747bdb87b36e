package dev.waystation.router.core.internal.limit;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.CloseCause;
import java.net.InetAddress;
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

    /** Returns null if the connection has been admitted. */
    public @Nullable
    Denial admit(Connection connection) {
        InetAddress address = connection.address.getAddress();
        if (count >= limits.get(Limit.CONNECTIONS)) {
            return new Denial(CloseCause.ROUTER_FULL, "it takes " + count + " connections; try again later");
        }
        long limit = limits.get(Limit.CONNECTIONS_PER_ADDRESS);
        if (!quota.hasRoom(address, limit)) {
            return new Denial(CloseCause.ADDRESS_FULL, "it takes " + limit + " connections from one address");
        }
        admitRegardless(connection, address);
        return null;
    }

    /** For a player who has been admitted before. */
    public void admitRegardless(Connection connection, InetAddress chargedTo) {
        count++;
        quota.add(chargedTo);
        connection.chargedTo = chargedTo;
    }

    public void release(Connection connection) {
        if (connection.chargedTo != null) {
            count--;
            quota.remove(connection.chargedTo);
            connection.chargedTo = null;
        }
    }
}
