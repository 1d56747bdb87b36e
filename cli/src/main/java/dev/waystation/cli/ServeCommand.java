package dev.waystation.cli;

import dev.waystation.protocol.Protocol;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run a router until Ctrl-C or SIGTERM.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Write a SIZE as 16MiB, '16 MB' or 4096, and a TIME as 500ms, 30s or 2min. Unless you set them,"
                    + " --max-payload, --backlog and --connections follow from --memory.",
            "",
            "Examples:",
            "  waystation serve --discovery --name \"Ada's den\"   for a LAN party",
            "  waystation serve --host 127.0.0.1 --port 0        for this machine alone",
            "  waystation serve --memory 1GiB                    for a public server"
        })
final class ServeCommand implements Callable<Integer> {
    @Option(
            names = "--host",
            order = 1,
            paramLabel = "ADDRESS",
            converter = Converters.LocalAddress.class,
            description = "Listen on this IP address only. Default: every IPv4 and IPv6 address.")
    @Nullable
    InetAddress host;

    @Option(
            names = "--port",
            order = 2,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The TCP port; 0 picks a free one. Default: ${DEFAULT-VALUE}.")
    int port = Protocol.DEFAULT_PORT;

    @Option(
            names = "--discovery-port",
            order = 5,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The UDP port of discovery. Default: ${DEFAULT-VALUE}.")
    int discoveryPort = Protocol.DEFAULT_PORT;

    @Option(
            names = "--name",
            order = 6,
            paramLabel = "NAME",
            description = "The name in discovery, cut to 63 bytes. Default: ${DEFAULT-VALUE}.")
    String name = "Waystation";

    @Option(
            names = "--router-id",
            order = 7,
            paramLabel = "ID",
            description = "The id by which browsers tell routers apart, cut to 63 bytes. Default: a random one.")
    @Nullable
    String id;

    @Option(
            names = "--no-signal-handlers",
            order = 10,
            description = "Let SIGINT and SIGTERM end the process without a farewell to the clients.")
    boolean noSignalHandlers;

    private final Terminal terminal;
    private final CommandSpec spec;
    private boolean discovery;
    private boolean verbose;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
        this.spec = CommandSpec.forAnnotatedObject(this);
        LimitOptions.addTo(spec);
    }

    static CommandLine create(Terminal terminal) {
        return new CommandLine(new ServeCommand(terminal).spec);
    }

    // Each pair of opposites writes one field, so that the last one given wins.

    @Option(names = "--discovery", order = 3, description = "Let players on the local network find this router.")
    void discovery(boolean on) {
        discovery = on;
    }

    @Option(names = "--no-discovery", order = 4, description = "Answer no searches. This is the default.")
    void noDiscovery(boolean on) {
        discovery = !on;
    }

    @Option(
            names = {"-v", "--verbose"},
            order = 8,
            description = "Log details too.")
    void verbose(boolean on) {
        verbose = on;
    }

    @Option(
            names = {"-q", "--quiet"},
            order = 9,
            description = "Log only connections, membership and refusals. This is the default.")
    void quiet(boolean on) {
        verbose = !on;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        LineLogger.configure(terminal.err(), verbose);
        // Before the port opens: whoever sees it open may send a signal at once.
        try (StopSignal stop = noSignalHandlers ? StopSignal.never() : StopSignal.install()) {
            Router router = Mistake.ifRefused(this::start);
            try (router) {
                Announcement.of(router, host).forEach(terminal.out()::println);
                stop.await();
            }
            LoggerFactory.getLogger(ServeCommand.class).info("stopped{}", nonZero(router.counters()));
        }
        return ExitCode.OK;
    }

    private Router start() throws IOException {
        RouterConfig config = Router.onLan()
                .port(port)
                .discovery(discovery)
                .discoveryPort(discoveryPort)
                .name(name)
                .limits(LimitOptions.read(spec));
        config = host == null ? config : config.host(host);
        config = id == null ? config : config.id(id);
        return config.start();
    }

    private static String nonZero(Map<Counter, Long> counters) {
        StringJoiner line = new StringJoiner(" ", ": ", "").setEmptyValue("");
        counters.forEach((counter, value) -> {
            if (value != 0) {
                line.add(counter.name().toLowerCase(Locale.ROOT) + "=" + value);
            }
        });
        return line.toString();
    }
}
