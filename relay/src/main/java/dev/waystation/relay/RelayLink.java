package dev.waystation.relay;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import org.jspecify.annotations.Nullable;

/**
 * One player's connection to a hub. No method blocks. A link may reconnect unseen. It may lose, repeat or delay the
 * messages about docks, but delivers nothing from a connection that a later one has replaced.
 */
public interface RelayLink extends AutoCloseable {
    /** The player that the hub takes this link for. */
    String owner();

    /** The lasting name of the shared world, to which saves are bound. Empty if it has none. */
    default String world() {
        return "";
    }

    /** Sends the message, or drops it if the link is down. */
    void send(PlayerMessage message);

    /** The next message from the hub, or null if none is waiting. */
    @Nullable
    HubMessage poll();

    /** Takes the player offline. Repeatable. */
    @Override
    void close();
}
