package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Everything of a shared world that outlives its hub: the ledger, which has the handles and the frontier, the hub's own
 * settings, and when each player was last seen. The hub makes one call at a time, though not always on one thread. Every
 * write is atomic and returns only once it is durable; it throws {@link IOException} if that is not certain.
 */
public interface WorldStorage extends LedgerStorage, Closeable {
    /** A world that is forgotten with this object. */
    static WorldStorage inMemory() {
        return new InMemoryWorld();
    }

    /** What keeps the invite the same, such as the hub's key, port and certificate. Some values are secret. */
    Map<String, String> settings() throws IOException;

    /** Adds or replaces these settings, and leaves the others. */
    void putSettings(Map<String, String> settings) throws IOException;

    /** One setting, which is made and stored on first use. Call it before the hub starts, or to start its router. */
    default String setting(String name, Supplier<String> first) throws IOException {
        String value = settings().get(name);
        if (value == null) {
            value = first.get();
            putSettings(Map.of(name, value));
        }
        return value;
    }

    /** The latest sighting of each player, ordered by owner. */
    List<Sighting> sightings() throws IOException;

    /** Adds or replaces these players' sightings, and leaves the others. */
    void putSightings(List<Sighting> sightings) throws IOException;

    /** Each player's last report, so that their ghosts outlast a restart. By default none is kept. */
    default List<CraftReport> reports() throws IOException {
        return List.of();
    }

    /** Adds or replaces these players' reports, and leaves the others. */
    default void putReports(List<CraftReport> reports) throws IOException {}

    /** Deletes a player's sighting and report. */
    default void deletePlayer(String owner) throws IOException {}

    /** The host's orders that wait for the hub, by ids that rise with time. The hub asks once a second. */
    default Map<Long, HostOrder> orders() throws IOException {
        return Map.of();
    }

    /** Deletes an order that has been carried out. */
    default void deleteOrder(long id) throws IOException {}

    /** Whether another hub has taken the world over, so that no write will succeed again. Any thread; never blocks. */
    default boolean isSuperseded() {
        return false;
    }

    /**
     * A player as the hub last recorded them.
     *
     * @param status true only while the hub that wrote it runs
     * @param seenAt the wall-clock time of their last message
     * @param clock their own sim time; null if they have never reported
     */
    record Sighting(
            String owner,
            Status status,
            Instant seenAt,
            @Nullable Instant clock) {}
}
