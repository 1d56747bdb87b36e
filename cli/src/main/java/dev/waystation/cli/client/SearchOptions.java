package dev.waystation.cli.client;

import dev.waystation.cli.config.Converters;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.BrowserListener;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.SessionBrowser;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where {@code browse} and {@code chat} look for routers. */
public final class SearchOptions {
    static final RouterAddress THIS_MACHINE = RouterAddress.of("127.0.0.1", Protocol.DEFAULT_PORT);

    @Option(
            names = "--router",
            order = 20,
            paramLabel = "ADDRESS",
            converter = Converters.Address.class,
            description = "Ask this router, and broadcast nothing: HOST:PORT, perhaps after tls://, ws:// or wss://."
                    + " Can be repeated.")
    List<RouterAddress> routers = new ArrayList<>();

    @Option(
            names = "--lan",
            order = 21,
            description = "Search the local network as well. Without --router, this is the default.")
    boolean lan;

    @Option(
            names = "--discovery-port",
            order = 22,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The UDP port of that search. Default: ${DEFAULT-VALUE}.")
    int discoveryPort = Protocol.DEFAULT_PORT;

    @Option(
            names = "--timeout",
            order = 23,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "How long to wait for routers. Default: 5s.")
    public Duration timeout = Duration.ofSeconds(5);

    @Mixin
    public Credentials credentials = new Credentials();

    public boolean broadcasts() {
        return lan || routers.isEmpty();
    }

    /**
     * One row for each router, with the sessions that pass the filter.
     *
     * @throws IllegalArgumentException if the options cannot work
     */
    public List<RouterRow> search(Multiplayer<?> net, UnaryOperator<BrowseOptions> filter, PrintWriter warnings)
            throws IOException, InterruptedException {
        BrowseOptions where = broadcasts() ? BrowseOptions.lan(discoveryPort) : BrowseOptions.withoutLan();
        for (RouterAddress router : routers) {
            where = where.router(router);
        }
        List<RouterRow> rows = ask(net, filter.apply(where), warnings);
        if (!rows.isEmpty()) {
            return rows;
        }
        // A plain `serve` on this machine has discovery off.
        return ask(net, filter.apply(BrowseOptions.withoutLan().router(THIS_MACHINE)), warnings).stream()
                .filter(row -> !(row instanceof RouterRow.Failed failed)
                        || failed.reason().kind() == Reason.Kind.ACCESS_DENIED)
                .toList();
    }

    private List<RouterRow> ask(Multiplayer<?> net, BrowseOptions where, PrintWriter warnings)
            throws IOException, InterruptedException {
        try (SessionBrowser browser = net.browse(where.timeout(timeout))) {
            List<RouterRow> rows = browser.finished().await();
            browser.poll(new BrowserListener() {
                @Override
                public void onRouter(RouterRow row) {}

                @Override
                public void onProblem(String problem) {
                    warnings.println("warning: " + Printable.escape(problem));
                }
            });
            return rows;
        }
    }
}
