package dev.waystation.cli.client;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Units;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.ConnectionListener;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ping",
        description = "Check that a router answers, and measure the round trip.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {"", "Examples:", "  waystation ping 192.168.1.20", "  waystation ping '[::1]:47800' -c 1"})
public final class PingCommand implements Callable<Integer> {
    /** Answers are also events, and a connection whose events pile up stops reading. */
    private static final ConnectionListener IGNORE_EVENTS = new ConnectionListener() {};

    @Parameters(
            arity = "0..1",
            paramLabel = "ADDRESS",
            converter = Converters.Address.class,
            description = "The router. Default: ${DEFAULT-VALUE}.")
    RouterAddress router = SearchOptions.THIS_MACHINE;

    @Option(
            names = {"-c", "--count"},
            order = 2,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many round trips. Default: ${DEFAULT-VALUE}.")
    int count = 4;

    @Option(
            names = {"-i", "--interval"},
            order = 3,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The pause between them. Default: 250ms.")
    Duration interval = Duration.ofMillis(250);

    @Option(
            names = "--timeout",
            order = 4,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "How long to wait for each answer. Default: 5s.")
    Duration timeout = Duration.ofSeconds(5);

    @Mixin
    Credentials credentials = new Credentials();

    private final Terminal terminal;

    public PingCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Option(
            names = "--router",
            order = 1,
            paramLabel = "ADDRESS",
            converter = Converters.Address.class,
            description = "The router, as the other commands take it.")
    void router(RouterAddress address) {
        router = address;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var net = UsageException.ifRefused(() -> credentials.game("waystation-ping", terminal))
                .player("ping")
                .timeout(timeout)
                .build();
        LongSummaryStatistics nanos = new LongSummaryStatistics();
        try (RouterConnection connection = net.connect(router)) {
            terminal.out()
                    .println("Router " + Printable.quote(Credentials.await(connection.connected())) + " at " + router);
            for (int trip = 1; trip <= count && !terminal.out().checkError(); trip++) {
                if (trip > 1) {
                    Thread.sleep(interval.toMillis());
                }
                Duration time = connection.ping().await();
                connection.poll(IGNORE_EVENTS);
                nanos.accept(time.toNanos());
                terminal.out().println("reply " + trip + ": " + Units.millis(time));
            }
        }
        terminal.out()
                .printf(
                        "least %s, mean %s, most %s%n",
                        Units.millis(Duration.ofNanos(nanos.getMin())),
                        Units.millis(Duration.ofNanos((long) nanos.getAverage())),
                        Units.millis(Duration.ofNanos(nanos.getMax())));
        return ExitCode.OK;
    }
}
