package dev.waystation.cli.client;

import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterRow;
import java.io.IOException;
import java.util.ArrayList;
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
public final class BrowseCommand implements Callable<Integer> {
    @Mixin
    SearchOptions where = new SearchOptions();

    @Option(
            names = "--build",
            order = 30,
            paramLabel = "BUILD",
            description = "List only the sessions of this game and version. Default: all.")
    @Nullable
    String build;

    @Option(
            names = "--where",
            order = 31,
            paramLabel = "KEY=VALUE",
            converter = Property.Converter.class,
            description = "List only the sessions that have this property. Can be repeated.")
    List<Property> wanted = new ArrayList<>();

    @Option(names = "--json", order = 32, description = "Print JSON in place of tables.")
    boolean json;

    private final Terminal terminal;

    public BrowseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<RouterRow> rows = UsageException.ifRefused(this::search).stream()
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

    private List<RouterRow> search() throws IOException, InterruptedException {
        Multiplayer<byte[]> net = where.credentials
                .game(build == null ? "waystation-browse" : build, terminal)
                .player("browse")
                .build();
        return where.search(net, this::filter, terminal.err());
    }

    private BrowseOptions filter(BrowseOptions everything) {
        BrowseOptions options = build == null ? everything.allBuilds() : everything;
        for (Property property : wanted) {
            options = options.where(property.key(), property.value());
        }
        return options;
    }
}
