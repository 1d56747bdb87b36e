package dev.waystation.cli.relay;

import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.transport.HubStatus;
import dev.waystation.relay.transport.KnownPlayer;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.router.admin.MonitoredService;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A hub on an admin port: its health, its metrics, and a page of its players and docks. */
record MonitoredHub(NetworkHub hub) implements MonitoredService {
    /** Longer than a database that hangs can hold the hub up. */
    private static final Duration STUCK = Duration.ofSeconds(90);

    @Override
    public void checkHealth() {
        if (hub.status().sinceLastPass().compareTo(STUCK) > 0) {
            throw new IllegalStateException("a thread of the hub is stuck");
        }
    }

    @Override
    public Optional<String> whyNotReady() {
        HubStatus status = hub.status();
        return !status.sessionOpen()
                ? Optional.of("no-router")
                : status.storageFailing() ? Optional.of("storage-failing") : Optional.empty();
    }

    @Override
    public void addMetrics(Scrape scrape) {
        HubStatus status = hub.status();
        List<KnownPlayer> roster = hub.roster();
        List<DockSnapshot> docks = hub.ledger().fullRecords();
        scrape.gauge("relay_roster", "Players who have ever joined.", roster.size());
        scrape.gauge("relay_players_live", "Players who are there.", count(roster, Status.LIVE));
        scrape.gauge("relay_players_away", "Players who are connected and silent.", count(roster, Status.AWAY));
        scrape.gauge("relay_docks", "Docks in any phase.", docks.size());
        scrape.gauge(
                "relay_parked_craft",
                "Craft of which the hub has the only copy.",
                docks.stream().filter(dock -> dock.parked() != null).count());
        scrape.gauge(
                "relay_frontier_seconds",
                "Where new games start, in sim time since 1970.",
                hub.frontier().map(Instant::getEpochSecond).orElse(0L));
        scrape.gauge("relay_session_open", "1 if players can reach the hub.", status.sessionOpen() ? 1 : 0);
        scrape.gauge("relay_storage_failing", "1 if the last write failed.", status.storageFailing() ? 1 : 0);
        scrape.counter("relay_reports", "Reports taken from players.", null, status.reportsReceived());
        scrape.counter(
                "relay_incidents",
                "Events that may have lost or doubled a craft.",
                null,
                hub.ledger().incidents().stream().mapToLong(Incident::id).max().orElse(0));
        scrape.counter("relay_backups", "Scheduled backups written.", null, status.backupsWritten());
        scrape.counter("relay_backup_failures", "Scheduled backups that failed.", null, status.backupsFailed());
    }

    @Override
    public void addPages(Pages pages) {
        pages.file("/", MonitoredHub.class, "world.html", "text/html");
        pages.file("/world.css", MonitoredHub.class, "world.css", "text/css");
        pages.file("/world.js", MonitoredHub.class, "world.js", "text/javascript");
        pages.report("/api/world", () -> WorldReport.of(hub).toJson());
    }

    private static long count(List<KnownPlayer> roster, Status status) {
        return roster.stream()
                .filter(player -> player.sighting().status() == status)
                .count();
    }
}
