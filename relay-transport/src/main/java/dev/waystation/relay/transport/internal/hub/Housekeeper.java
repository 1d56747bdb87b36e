package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.transport.KnownPlayer;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The hub's rounds, on the ledger worker's thread: it looks for silent players, and stores the roster and the frontier. */
final class Housekeeper {
    private static final long ROUND_NANOS = SECONDS.toNanos(1);
    /** Clocks change with every report, so they wait longer than a change of who is there. */
    private static final long CLOCKS_NANOS = SECONDS.toNanos(5);

    private static final int SHORT_OWNER_CHARS = 8;

    private final Hub hub;
    private final WorldStorage storage;
    private final PlayerRegistry registry;
    private final Consumer<String> log;
    private final Map<String, Sighting> stored = new HashMap<>();
    private long roundAt;
    private long storedAt;

    Housekeeper(
            Hub hub,
            WorldStorage storage,
            List<Sighting> sightings,
            PlayerRegistry registry,
            Consumer<String> log,
            long now) {
        this.hub = hub;
        this.storage = storage;
        this.registry = registry;
        this.log = log;
        this.roundAt = now;
        this.storedAt = now;
        sightings.forEach(sighting -> stored.put(sighting.owner(), sighting));
    }

    void step(long now) {
        if (now - roundAt < ROUND_NANOS) {
            return;
        }
        roundAt = now;
        registry.sweep(docked());
        if (now - storedAt >= CLOCKS_NANOS || registry.roster().stream().anyMatch(this::hasComeOrGone)) {
            try {
                store();
                storedAt = now;
            } catch (IOException e) {
                // The storage has logged it, and the next round tries again.
            }
        }
    }

    void store() throws IOException {
        hub.flush();
        List<KnownPlayer> changed = new ArrayList<>(registry.roster());
        changed.removeIf(
                player -> player.sighting().equals(stored.get(player.sighting().owner())));
        if (changed.isEmpty()) {
            return;
        }
        storage.putSightings(changed.stream().map(KnownPlayer::sighting).toList());
        for (KnownPlayer player : changed) {
            if (hasComeOrGone(player)) {
                log.accept(describe(player));
            }
            stored.put(player.sighting().owner(), player.sighting());
        }
    }

    private boolean hasComeOrGone(KnownPlayer player) {
        Sighting before = stored.get(player.sighting().owner());
        return before == null || before.status() != player.sighting().status();
    }

    private Set<String> docked() {
        Set<String> docked = new HashSet<>();
        for (DockRecord dock : hub.ledger().records()) {
            if (dock.isIn(DockPhase.ACTIVE)) {
                docked.add(dock.owner().player());
                docked.add(dock.guest().player());
            }
        }
        return docked;
    }

    private static String describe(KnownPlayer player) {
        String owner = player.sighting().owner();
        return Printable.quote(player.handle()) + " ("
                + Printable.escape(owner.substring(0, Math.min(owner.length(), SHORT_OWNER_CHARS))) + ") is "
                + player.sighting().status().name().toLowerCase(Locale.ROOT);
    }
}
