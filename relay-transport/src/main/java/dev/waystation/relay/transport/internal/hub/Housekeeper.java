package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.transport.KnownPlayer;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The hub's rounds, on the ledger worker's thread: it looks for silent players and overdue undocks, and stores the
 * roster, the reports and the frontier.
 */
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
    private final Map<String, CraftReport> storedReports = new HashMap<>();
    private long loggedIncident;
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
        hub.reports().forEach(report -> storedReports.put(report.owner(), report));
        this.loggedIncident =
                hub.ledger().incidents().stream().mapToLong(Incident::id).max().orElse(0);
        this.roundAt = now;
        this.storedAt = now;
        sightings.forEach(sighting -> stored.put(sighting.owner(), sighting));
    }

    /** Returns whether a round was due. */
    boolean step(long now) {
        logIncidents();
        if (now - roundAt < ROUND_NANOS) {
            return false;
        }
        roundAt = now;
        registry.sweep(docked());
        Duration undockTimeout = registry.config().undockTimeout;
        hub.expireUndocks(now, undockTimeout.isZero() ? ChronoUnit.FOREVER.getDuration() : undockTimeout);
        if (now - storedAt >= CLOCKS_NANOS || registry.roster().stream().anyMatch(this::hasComeOrGone)) {
            try {
                store();
                storedAt = now;
            } catch (IOException e) {
                // The storage has logged it, and the next round tries again.
            }
        }
        return true;
    }

    private void logIncidents() {
        for (Incident incident : hub.ledger().incidents()) {
            if (incident.id() > loggedIncident) {
                loggedIncident = incident.id();
                log.accept(incident.describe());
            }
        }
    }

    private void storeReports() throws IOException {
        List<CraftReport> changed = hub.reports().stream()
                .filter(report -> !report.equals(storedReports.get(report.owner())))
                .toList();
        if (!changed.isEmpty()) {
            storage.putReports(changed);
            changed.forEach(report -> storedReports.put(report.owner(), report));
        }
    }

    void store() throws IOException {
        logIncidents();
        hub.flush();
        List<KnownPlayer> changed = new ArrayList<>(registry.roster());
        Set<String> known =
                changed.stream().map(player -> player.sighting().owner()).collect(Collectors.toSet());
        stored.keySet().retainAll(known);
        storedReports.keySet().retainAll(known);
        storeReports();
        changed.removeIf(
                player -> player.sighting().equals(stored.get(player.sighting().owner())));
        if (changed.isEmpty()) {
            return;
        }
        storage.putSightings(changed.stream().map(KnownPlayer::sighting).toList());
        for (KnownPlayer player : changed) {
            Sighting before = stored.get(player.sighting().owner());
            // A login has had its own line.
            boolean loggedIn = player.sighting().status() == HubMessage.Status.LIVE
                    && (before == null || before.status() == HubMessage.Status.OFFLINE);
            if (hasComeOrGone(player) && !loggedIn) {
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
