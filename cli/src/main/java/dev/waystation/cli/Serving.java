package dev.waystation.cli;

import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of a router's process, from its start to the signal that ends it. */
final class Serving {
    private static final Logger LOG = LoggerFactory.getLogger(Serving.class);

    private final BlockingQueue<Signal> signals = new ArrayBlockingQueue<>(16);
    private final Terminal terminal;
    private final Sources sources;
    private final ServeOptions options;

    Serving(Terminal terminal, Sources sources, Configuration configuration) {
        this.terminal = terminal;
        this.sources = sources;
        this.options = configuration.options();
    }

    void run() throws IOException, InterruptedException {
        options.log.applyTo(terminal.err());
        sources.warnings().forEach(LOG::warn);
        if (!options.noSignalHandlers) {
            // Before the port opens: whoever sees it open may send a signal at once.
            for (Signal signal : Signal.values()) {
                signal.handle(() -> signals.offer(signal));
            }
        }
        Router router = Mistake.ifRefused(() -> options.routerConfig().start());
        try (router) {
            Announcement.of(router, options.host, options.transport).forEach(terminal.out()::println);
            while (signals.take() == Signal.HUP) {
                reload();
            }
        }
        LOG.info("stopped{}", nonZero(router.counters()));
    }

    private void reload() {
        try {
            sources.read().options().log.applyTo(terminal.err());
        } catch (Mistake e) {
            LOG.error("not reloaded, so the settings are as before: {}", e.getMessage());
        }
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
