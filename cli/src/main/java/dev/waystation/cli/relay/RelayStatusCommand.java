package dev.waystation.cli.relay;

import dev.waystation.cli.terminal.Table;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Units;
import dev.waystation.protocol.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show the players and the docks, even while the hub runs.", sortOptions = false)
final class RelayStatusCommand implements Callable<Integer> {
    private static final String NONE = "-";
    private static final int INCIDENTS_SHOWN = 20;

    @Option(names = "--json", description = "Print one line of JSON, with whole keys and every incident.")
    boolean json;

    private final Terminal terminal;
    private final Supplier<WorldOptions> world;

    RelayStatusCommand(Terminal terminal, Supplier<WorldOptions> world) {
        this.terminal = terminal;
        this.world = world;
    }

    @Override
    public Integer call() throws IOException {
        WorldReport report = WorldReport.of(world.get().read());
        PrintWriter out = terminal.out();
        if (json) {
            out.println(report.toJson());
            return ExitCode.OK;
        }
        out.println("The hub is " + (report.hubRunning() ? "running." : "not running."));
        if (report.frontier() != null) {
            out.println("New players start at " + report.frontier() + ".");
        }
        printPolicy(report);
        print(players(report), "Nobody has joined yet.");
        print(docks(report), "There are no docks.");
        List<WorldReport.Loss> incidents = report.incidents();
        if (!incidents.isEmpty()) {
            out.println();
            out.println("Incidents, with the latest last:");
            incidents.stream()
                    .skip(Math.max(0, incidents.size() - INCIDENTS_SHOWN))
                    .forEach(incident -> out.println(incident.id() + ". " + incident.message()));
        }
        return ExitCode.OK;
    }

    private void printPolicy(WorldReport report) {
        PrintWriter out = terminal.out();
        if (!report.banned().isEmpty()) {
            out.println("Banned: " + keys(report.banned(), report));
        }
        if (report.allowListOnly() || !report.allowed().isEmpty()) {
            out.println("The allow list is " + (report.allowListOnly() ? "on" : "off") + ", and has: "
                    + keys(report.allowed(), report));
        }
        WorldReport.Backups backups = report.backups();
        if (backups != null) {
            out.println("Backups go to " + Printable.escape(backups.folder()) + " every "
                    + Units.time(Duration.ofSeconds(backups.everySeconds())) + ", and " + backups.keep()
                    + " are kept.");
        }
    }

    private void print(Table table, String ifEmpty) {
        terminal.out().println();
        (table.isEmpty() ? List.of(ifEmpty) : table.lines()).forEach(terminal.out()::println);
    }

    private static Table players(WorldReport report) {
        Table table = new Table("PLAYER", "OWNER", "STATUS", "CLOCK GAP", "LAST SEEN");
        for (WorldReport.Player player : report.players()) {
            table.add(
                    player.handle(),
                    report.shortOwner(player.owner()),
                    player.status() + (report.banned().contains(player.owner()) ? ", banned" : ""),
                    gap(player.clockGapSeconds()),
                    Objects.requireNonNullElse(player.lastSeen(), NONE));
        }
        return table;
    }

    private static Table docks(WorldReport report) {
        Table table = new Table("DOCK", "PHASE", "OWNER", "GUEST", "HELD BY THE HUB", "FLAGS");
        for (WorldReport.Dock dock : report.docks()) {
            table.add(
                    dock.id(),
                    dock.phase(),
                    party(dock.owner(), report),
                    party(dock.guest(), report),
                    Objects.requireNonNullElse(dock.heldByHub(), NONE),
                    String.join(", ", dock.flags()));
        }
        return table;
    }

    /** In its two largest units. */
    private static String gap(@Nullable Long seconds) {
        if (seconds == null) {
            return NONE;
        }
        String sign = seconds == 0 ? "" : seconds > 0 ? "+" : "-";
        return sign + Units.time(Duration.ofSeconds(seconds).abs()).replaceAll("(?<=[0-9]) ", "");
    }

    private static String party(WorldReport.Side side, WorldReport report) {
        return side.handle() + " (" + report.shortOwner(side.owner()) + ")";
    }

    private static String keys(Set<String> owners, WorldReport report) {
        return owners.isEmpty()
                ? "nobody"
                : Printable.escape(owners.stream().map(report::shortOwner).collect(Collectors.joining(", ")));
    }
}
