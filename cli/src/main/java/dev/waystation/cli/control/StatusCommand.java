package dev.waystation.cli.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.cli.admin.AdminClient;
import dev.waystation.cli.terminal.Table;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Units;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = "Show how a router is doing, through its admin port.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  waystation status --admin-port 47801",
            "  waystation status --config router.toml --members"
        })
public final class StatusCommand implements Callable<Integer> {
    @Option(names = "--members", order = 1, description = "List every session's members too.")
    boolean members;

    @Option(names = "--json", order = 2, description = "Print /api/status as one line of JSON.")
    boolean json;

    @Option(names = "--health", order = 3, description = "Only check that the router answers. It needs no token.")
    boolean health;

    @Mixin
    AdminTarget target = new AdminTarget();

    private final Terminal terminal;

    public StatusCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (List.of(members, json, health).stream().filter(on -> on).count() > 1) {
            throw new UsageException("--members, --json and --health exclude each other");
        }
        AdminClient router = target.client(terminal);
        if (health) {
            router.checkHealth();
            terminal.out().println("ok");
        } else if (json) {
            terminal.out().println(Printable.escape(router.get("/api/status").toString()));
        } else {
            printSummary(router.get("/api/status"));
        }
        if (members) {
            printMembers(router);
        }
        return ExitCode.OK;
    }

    static String describeDrain(JsonNode status) {
        JsonNode left = status.path("drainSecondsLeft");
        return "draining until its games end"
                + (left.isNumber() ? ", for " + Units.time(Duration.ofSeconds(left.asLong())) + " at most" : "");
    }

    private void printSummary(JsonNode status) {
        JsonNode counters = status.path("counters");
        JsonNode limits = status.path("limits");
        String state = status.path("state").asText();
        Table table = new Table(
                "Router",
                status.path("id").asText() + ", version "
                        + status.path("release").asText());
        table.add(
                "State", state.equals("draining") ? describeDrain(status) : state + " on port " + status.path("port"));
        table.add(
                "Up for",
                Units.time(Duration.ofMillis(status.path("uptimeMillis").asLong())));
        long spectators = counters.path("spectators").asLong();
        table.add("Players", (counters.path("members").asLong() - spectators) + " in sessions");
        table.add("Spectators", Long.toString(spectators));
        table.add("Accounts", Long.toString(counters.path("accounts").asLong()));
        table.add("Sessions", counters.path("sessions") + " of " + limits.path("sessions"));
        table.add("Connections", counters.path("connections") + " of " + limits.path("connections"));
        table.add("Memory", size(counters.path("memory_bytes")) + " of " + size(limits.path("memory")));
        table.add("Shared maps", size(counters.path("store_bytes")));
        table.add("Backlog", size(counters.path("backlog_bytes")));
        table.add("Messages", counters.path("messages") + " in, " + counters.path("deliveries") + " out");
        table.add("Traffic", size(counters.path("bytes_in")) + " in, " + size(counters.path("bytes_out")) + " out");
        table.add("Loop delay", millis(status.path("loopDelayMillis")));
        for (String family : List.of("Closed", "Refused")) {
            String prefix = family.toLowerCase(Locale.ROOT) + "_";
            String reasons = counters.propertyStream()
                    .filter(entry -> entry.getKey().startsWith(prefix)
                            && entry.getValue().asLong() > 0)
                    .map(entry -> entry.getKey().substring(prefix.length()).replace('_', '-') + " " + entry.getValue())
                    .collect(Collectors.joining(", "));
            table.add(family, reasons.isEmpty() ? "none" : reasons);
        }
        status.path("bans").forEach(ban -> table.add("Banned", ban.asText()));
        table.lines().forEach(terminal.out()::println);
    }

    private void printMembers(AdminClient router) throws IOException {
        Table table =
                new Table("SESSION", "NAME", "MEMBER", "PLAYER", "ADDRESS", "ROUND TRIP", "BACKLOG", "ROLE", "ACCOUNT");
        for (long after = 0; after >= 0; ) {
            JsonNode page = router.get("/api/sessions?after=" + after);
            for (JsonNode session : page.path("sessions")) {
                for (JsonNode member : session.path("members")) {
                    table.add(
                            session.path("id").asText(),
                            session.path("name").asText(),
                            member.path("id").asText(),
                            member.path("name").asText(),
                            member.path("address").asText(),
                            member.path("away").asBoolean() ? "away" : millis(member.path("roundTripMillis")),
                            size(member.path("backlogBytes")),
                            roleOf(member),
                            member.path("account").asText("-"));
                }
            }
            after = page.path("next").asLong(-1);
        }
        if (!table.isEmpty()) {
            terminal.out().println();
            table.lines().forEach(terminal.out()::println);
        }
    }

    private static String roleOf(JsonNode member) {
        return member.path("owner").asBoolean()
                ? "owner"
                : member.path("spectator").asBoolean() ? "spectator" : "player";
    }

    private static String millis(JsonNode value) {
        return value.isNumber() ? Units.millis(value.asDouble()) : "-";
    }

    private static String size(JsonNode bytes) {
        return Units.size(bytes.asLong());
    }
}
