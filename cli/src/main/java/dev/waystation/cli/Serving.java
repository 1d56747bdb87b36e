package dev.waystation.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.cli.admin.AdminServer;
import dev.waystation.cli.admin.Doorkeeper;
import dev.waystation.cli.admin.Drain;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of a router's process, from its start to the signal or the drain that ends it. */
final class Serving {
    private static final Logger LOG = LoggerFactory.getLogger(Serving.class);

    /** How soon the end of a drain is noticed. */
    private static final int POLL_MILLIS = 200;

    private final BlockingQueue<Signal> signals = new ArrayBlockingQueue<>(64);
    private final Terminal terminal;
    private final Sources sources;
    private final Configuration configuration;
    private final ServeOptions options;

    Serving(Terminal terminal, Sources sources, Configuration configuration) {
        this.terminal = terminal;
        this.sources = sources;
        this.configuration = configuration;
        this.options = configuration.options();
    }

    void run() throws IOException, InterruptedException {
        try (LogWriter log = new LogWriter(terminal.err())) {
            options.log.applyTo(log);
            sources.warnings().forEach(LOG::warn);
            if (!options.noSignalHandlers) {
                // Before the port opens: whoever sees it open may send a signal at once.
                for (Signal signal : Signal.values()) {
                    signal.handle(() -> signals.offer(signal));
                }
            }
            RouterConfig config = Mistake.ifRefused(options::routerConfig);
            try (FleetDirectory directory = options.fleet.open(options.port)) {
                run(directory == null ? config : config.directory(directory), log);
            }
        }
    }

    private void run(RouterConfig config, LogWriter log) throws IOException, InterruptedException {
        Router router = Mistake.ifRefused(config::start);
        try (router) {
            serve(router, log);
        } catch (UncheckedIOException notSaved) {
            throw notSaved.getCause();
        }
        LOG.info("stopped{}", nonZero(router.counters()));
    }

    private void serve(Router router, LogWriter log) throws IOException, InterruptedException {
        Drain drain = new Drain(router);
        drain.setUsualTimeout(options.stop.drainTimeout);
        Doorkeeper doors = new Doorkeeper(router.admin(), options.access.allowed, options.access.denied);
        Reloader reloader = new Reloader(sources, configuration, router, drain, doors, log);
        Optional<AdminServer.Place> place = options.admin.place(options.host);
        try (AdminServer admin =
                place.isEmpty() ? null : AdminServer.start(place.get(), options.admin.token, router, drain, doors)) {
            announce(router, admin);
            while (!drain.isOver()) {
                Signal signal = signals.poll(POLL_MILLIS, MILLISECONDS);
                if (signal == Signal.HUP) {
                    reloader.reload();
                } else if (signal == Signal.TERM && options.stop.state == null && drain.hasUsualTimeout()) {
                    drain.start();
                } else if (signal != null) {
                    return;
                }
            }
        }
    }

    private void announce(Router router, @Nullable AdminServer admin) {
        List<String> lines = new ArrayList<>(Announcement.of(router, options.host, options.transport));
        options.fleet.announcement(options.port).ifPresent(lines::add);
        if (admin != null) {
            lines.add("The status page is at " + admin.place().url() + "/.");
        }
        // Whatever collects JSON lines usually gets both streams as one.
        lines.forEach(options.log.format == LogFormat.JSON ? LOG::info : terminal.out()::println);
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
