package dev.waystation.cli.relay;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.transport.BackupSchedule;
import dev.waystation.relay.transport.KnownPlayer;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.WorldPolicy;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.sql.WorldSnapshot;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world's players and docks, as {@code status} and the admin port show them. Its JSON has these fields, and holds no secret. */
record WorldReport(
        int version,
        boolean hubRunning,
        @Nullable String frontier,
        List<Player> players,
        List<Dock> docks,
        List<Loss> incidents,
        Set<String> banned,
        Set<String> allowed,
        boolean allowListOnly,
        @Nullable Backups backups) {
    private static final int VERSION = 1;
    private static final int SHORT_OWNER_CHARS = 8;

    /** The gap is how far their clock is ahead of the frontier. */
    record Player(
            String handle,
            String owner,
            String status,
            @Nullable Long clockGapSeconds,
            @Nullable String lastSeen) {}

    /** Ids are unsigned, and are text because JavaScript would round them. */
    record Dock(
            String id,
            String phase,
            Side owner,
            Side guest,
            @Nullable String heldByHub,
            List<String> flags) {}

    record Side(String handle, String owner, String craftId) {
        static Side of(DockRecord record, DockRecord.Party party) {
            return new Side(party.handle(), party.player(), Long.toUnsignedString(record.craftOf(party.player())));
        }
    }

    record Loss(long id, String cause, String owner, String message) {}

    record Backups(String folder, long everySeconds, int keep) {}

    static WorldReport of(WorldSnapshot world) throws IOException {
        Map<String, Sighting> sightings = new HashMap<>();
        world.sightings().forEach(sighting -> sightings.put(sighting.owner(), sighting));
        List<KnownPlayer> roster = world.ledger().accounts().stream()
                .map(account -> new KnownPlayer(
                        account.handle(),
                        sightings.getOrDefault(
                                account.owner(), new Sighting(account.owner(), Status.OFFLINE, Instant.EPOCH, null))))
                .toList();
        return of(
                world.hubRunning(),
                world.ledger().frontier(),
                roster,
                world.ledger().docks(),
                world.ledger().incidents(),
                world.policy());
    }

    static WorldReport of(NetworkHub hub) {
        return of(
                true,
                hub.frontier().orElse(null),
                hub.roster(),
                hub.ledger().fullRecords(),
                hub.ledger().incidents(),
                hub.policy());
    }

    private static WorldReport of(
            boolean running,
            @Nullable Instant frontier,
            List<KnownPlayer> roster,
            List<DockSnapshot> docks,
            List<Incident> incidents,
            WorldPolicy policy) {
        BackupSchedule schedule = policy.backups();
        return new WorldReport(
                VERSION,
                running,
                frontier == null ? null : toSeconds(frontier),
                roster.stream()
                        .sorted(Comparator.comparing(KnownPlayer::handle, String.CASE_INSENSITIVE_ORDER))
                        .map(player -> playerOf(player, running, frontier))
                        .toList(),
                docks.stream().map(WorldReport::dockOf).toList(),
                incidents.stream()
                        .map(incident ->
                                new Loss(incident.id(), word(incident.cause()), incident.owner(), incident.describe()))
                        .toList(),
                policy.banned(),
                policy.allowed(),
                policy.allowListOnly(),
                schedule == null
                        ? null
                        : new Backups(
                                schedule.folder().toString(),
                                schedule.interval().toSeconds(),
                                schedule.keep()));
    }

    /** On one line, and in ASCII, so that no handle can reach a terminal as a control character. */
    String toJson() throws IOException {
        return new ObjectMapper()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(this)
                .replace("\177", "\\u007f");
    }

    /** The start of a key, long enough to tell it from that of every other player. */
    String shortOwner(String owner) {
        int length = SHORT_OWNER_CHARS;
        for (Player other : players) {
            length = Math.max(length, 1 + Arrays.mismatch(owner.toCharArray(), other.owner.toCharArray()));
        }
        return owner.substring(0, Math.min(owner.length(), length));
    }

    private static Player playerOf(KnownPlayer player, boolean running, @Nullable Instant frontier) {
        Sighting seen = player.sighting();
        Instant clock = seen.clock();
        return new Player(
                player.handle(),
                seen.owner(),
                word(running ? seen.status() : Status.OFFLINE),
                frontier == null || clock == null ? null : ChronoUnit.SECONDS.between(frontier, clock),
                seen.seenAt().equals(Instant.EPOCH) ? null : toSeconds(seen.seenAt()));
    }

    private static Dock dockOf(DockSnapshot dock) {
        DockRecord record = dock.record();
        DockPhase phase = record.phase();
        DockSnapshot.Parked parked = dock.parked();
        return new Dock(
                Long.toUnsignedString(record.id()),
                phase.isKnown() ? List.of("pending", "active", "cooldown").get(phase.code()) : "phase " + phase.code(),
                Side.of(record, record.owner()),
                Side.of(record, record.guest()),
                parked == null ? null : parked.cargo().craft().size() + " B, " + leg(parked.leg()),
                dock.flags().stream().map(WorldReport::word).toList());
    }

    private static String leg(DockSnapshot.Leg leg) {
        return switch (leg) {
            case TO_FUSE -> "to be fused";
            case HOME -> "going home";
            case TO_NEW_OWNER -> "for its new owner";
        };
    }

    private static String toSeconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
