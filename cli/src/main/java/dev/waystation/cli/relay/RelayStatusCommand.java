package dev.waystation.cli.relay;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.waystation.cli.terminal.Table;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Units;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.sql.WorldSnapshot;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "status", description = "Show the players and the docks, even while the hub runs.", sortOptions = false)
final class RelayStatusCommand implements Callable<Integer> {
    private static final int SHORT_OWNER_CHARS = 8;
    private static final String NONE = "-";

    private final Terminal terminal;
    private final WorldOptions world;

    RelayStatusCommand(Terminal terminal, WorldOptions world) {
        this.terminal = terminal;
        this.world = world;
    }

    @Override
    public Integer call() throws IOException {
        WorldSnapshot snapshot = world.read(terminal.environment());
        PrintWriter out = terminal.out();
        out.println("The hub is " + (snapshot.hubRunning() ? "running." : "not running."));
        Instant frontier = snapshot.ledger().frontier();
        if (frontier != null) {
            out.println("New players start at " + frontier.truncatedTo(SECONDS) + ".");
        }
        print(players(snapshot), "Nobody has joined yet.");
        print(docks(snapshot.ledger().docks()), "There are no docks.");
        return ExitCode.OK;
    }

    private void print(Table table, String ifEmpty) {
        terminal.out().println();
        (table.isEmpty() ? List.of(ifEmpty) : table.lines()).forEach(terminal.out()::println);
    }

    private static Table players(WorldSnapshot snapshot) {
        Map<String, Sighting> sightings = new HashMap<>();
        snapshot.sightings().forEach(sighting -> sightings.put(sighting.owner(), sighting));
        Table table = new Table("PLAYER", "OWNER", "STATUS", "CLOCK GAP", "LAST SEEN");
        for (Account account : snapshot.ledger().accounts().stream()
                .sorted(Comparator.comparing(Account::handle, String.CASE_INSENSITIVE_ORDER))
                .toList()) {
            Sighting seen = sightings.get(account.owner());
            table.add(
                    account.handle(),
                    shortOwner(account.owner()),
                    word(seen != null && snapshot.hubRunning() ? seen.status() : Status.OFFLINE),
                    gap(snapshot.ledger().frontier(), seen == null ? null : seen.clock()),
                    seen == null || seen.seenAt().equals(Instant.EPOCH)
                            ? NONE
                            : seen.seenAt().truncatedTo(SECONDS).toString());
        }
        return table;
    }

    private static Table docks(List<DockSnapshot> docks) {
        Table table = new Table("DOCK", "PHASE", "OWNER", "GUEST", "HELD BY THE HUB", "FLAGS");
        for (DockSnapshot dock : docks) {
            DockRecord record = dock.record();
            DockSnapshot.Parked parked = dock.parked();
            table.add(
                    Long.toUnsignedString(record.id()),
                    phase(record.phase()),
                    party(record.owner()),
                    party(record.guest()),
                    parked == null ? NONE : parked.cargo().craft().size() + " B, " + leg(parked.leg()),
                    dock.flags().stream().map(RelayStatusCommand::word).collect(Collectors.joining(", ")));
        }
        return table;
    }

    /** How far a clock is ahead of the frontier, in its two largest units. */
    private static String gap(@Nullable Instant frontier, @Nullable Instant clock) {
        if (frontier == null || clock == null) {
            return NONE;
        }
        Duration gap = Duration.between(frontier, clock).abs();
        String sign = gap.toSeconds() == 0 ? "" : clock.isAfter(frontier) ? "+" : "-";
        return sign + Units.time(gap).replaceAll("(?<=[0-9]) ", "");
    }

    private static String phase(DockPhase phase) {
        return phase.isKnown() ? List.of("pending", "active", "cooldown").get(phase.code()) : "phase " + phase.code();
    }

    private static String leg(DockSnapshot.Leg leg) {
        return switch (leg) {
            case TO_FUSE -> "to be fused";
            case HOME -> "going home";
            case TO_NEW_OWNER -> "for its new owner";
        };
    }

    private static String party(DockRecord.Party party) {
        return party.handle() + " (" + shortOwner(party.player()) + ")";
    }

    private static String shortOwner(String owner) {
        return owner.substring(0, Math.min(owner.length(), SHORT_OWNER_CHARS));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
