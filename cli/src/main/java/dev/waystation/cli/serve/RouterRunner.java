package dev.waystation.cli.serve;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.cli.admin.AdminPort;
import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Configuration;
import dev.waystation.cli.log.Log;
import dev.waystation.cli.terminal.Signal;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.admin.AdminServer;
import dev.waystation.router.admin.ManagedRouter;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.core.Limit;
import dev.waystation.router.portmap.PortMapping;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of a router's process, from its start to the signal or the drain that ends it. */
final class RouterRunner {
    private static final Logger LOG = LoggerFactory.getLogger(RouterRunner.class);

    /** How soon the end of a drain is noticed. */
    private static final int POLL_MILLIS = 200;

    private static final int PRINT_MILLIS = 1000;

    private final BlockingQueue<Signal> signals = new ArrayBlockingQueue<>(64);
    private final Terminal terminal;
    private final ConfigSources<ServeOptions> sources;
    private final Configuration<ServeOptions> configuration;
    private final ServeOptions options;

    RouterRunner(Terminal terminal, ConfigSources<ServeOptions> sources, Configuration<ServeOptions> configuration) {
        this.terminal = terminal;
        this.sources = sources;
        this.configuration = configuration;
        this.options = configuration.options();
    }

    void run() throws IOException, InterruptedException {
        try (Log log = Log.open(terminal.err(), options.log)) {
            sources.warnings().forEach(LOG::warn);
            if (!options.noSignalHandlers) {
                // Before the port opens: whoever sees it open may send a signal at once.
                for (Signal signal : Signal.values()) {
                    signal.handle(() -> signals.offer(signal));
                }
            }
            RouterConfig config = UsageException.ifRefused(options::routerConfig);
            try (FleetDirectory directory = options.fleet.open(options.port)) {
                run(directory == null ? config : config.directory(directory), log);
            }
        }
    }

    private void run(RouterConfig config, Log log) throws IOException, InterruptedException {
        Router router = UsageException.ifRefused(config::start);
        PortMapping mapping = options.transport.mapPort ? PortMapping.open(router) : null;
        try (mapping;
                router) {
            serve(router, mapping == null ? Optional.empty() : mapping.status().publicAddress(), log);
        } catch (UncheckedIOException notSaved) {
            throw notSaved.getCause();
        }
        LOG.info("stopped{}", nonZero(router.counters()));
    }

    private void serve(Router router, Optional<InetSocketAddress> mapped, Log log)
            throws IOException, InterruptedException {
        ManagedRouter managed = ManagedRouter.of(router);
        managed.setDrainTimeout(options.stop.drainTimeout);
        Reloader reloader = new Reloader(sources, configuration, router, managed, log);
        try (AdminServer admin = AdminPort.open(options.admin, options.host, managed)) {
            DescriptorLimit.warning(router.limits().get(Limit.CONNECTIONS)).ifPresent(LOG::warn);
            announce(router, mapped, admin);
            while (!managed.isDrained()) {
                Signal signal = signals.poll(POLL_MILLIS, MILLISECONDS);
                if (signal == Signal.HUP) {
                    reloader.reload();
                } else if (signal == Signal.TERM && reloader.drainsOnTerm()) {
                    managed.drain();
                } else if (signal != null) {
                    return;
                }
            }
        }
    }

    private void announce(Router router, Optional<InetSocketAddress> mapped, @Nullable AdminServer admin)
            throws InterruptedException {
        List<String> lines = new ArrayList<>(StartupMessage.of(router, mapped, options.host, options.transport));
        options.fleet.announcement(options.port).ifPresent(lines::add);
        if (admin != null) {
            lines.add("The status page is at " + admin.url() + "/.");
        }
        // Whatever collects JSON lines usually gets both streams as one.
        Consumer<String> output = options.log.isJson() ? LOG::info : terminal.out()::println;
        // A pipe that is full blocks its writer, and this thread has to hear the signals.
        Thread writer = new Thread(() -> lines.forEach(output), "waystation-startup-message");
        writer.setDaemon(true);
        writer.start();
        writer.join(PRINT_MILLIS);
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
