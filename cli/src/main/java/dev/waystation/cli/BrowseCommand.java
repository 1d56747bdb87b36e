package dev.waystation.cli;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterRow;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "browse",
        description = "List routers and the sessions that can be joined on them.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {"", "Examples:", "  waystation browse", "  waystation browse --router 192.168.1.20:47800 --json"})
final class BrowseCommand implements Callable<Integer> {
    @Mixin
    SearchOptions where = new SearchOptions();

    @Option(
            names = "--build",
            order = 30,
            paramLabel = "BUILD",
            description = "List only the sessions of this game and version. Default: all.")
    @Nullable
    String build;

    @Option(names = "--json", order = 31, description = "Print JSON in place of tables.")
    boolean json;

    private final Terminal terminal;

    BrowseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Multiplayer<byte[]> net =
                Multiplayer.game("waystation-browse").player("browse").build();
        List<RouterRow> rows = Mistake.ifRefused(() -> where.search(net, terminal.err())).stream()
                .map(this::withWantedSessions)
                .sorted(Comparator.comparing(row -> row.address().toString()))
                .toList();
        if (json) {
            terminal.out().println(BrowseJson.of(rows));
        } else {
            BrowseTables.of(rows).forEach(terminal.out()::println);
        }
        boolean allFailed = !rows.isEmpty() && rows.stream().allMatch(RouterRow.Failed.class::isInstance);
        return allFailed ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private RouterRow withWantedSessions(RouterRow row) {
        if (build == null || !(row instanceof RouterRow.Answered router)) {
            return row;
        }
        var wanted = router.sessions().stream()
                .filter(session -> session.build().equals(build))
                .toList();
        return new RouterRow.Answered(router.address(), router.name(), router.routerId(), router.ping(), wanted);
    }
}
