package dev.waystation.router.admin;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something other than a router, such as a relay's hub, for an admin port to {@linkplain AdminConfig#start(MonitoredService)
 * report on}. The port calls it from one thread of its own.
 */
public interface MonitoredService {
    /** Takes the values of one scrape. Each name gains the prefix {@code waystation_}. */
    interface Scrape {
        void gauge(String name, String help, long value);

        /** The name gains {@code _total}. Counters that share a name differ in the label {@code reason}. */
        void counter(String name, String help, @Nullable String reason, long value);
    }

    /** Takes the paths that the port is to serve. */
    interface Pages {
        /** Serves a UTF-8 resource that lies beside a class, to anyone. A page may load only this port's files. */
        void file(String path, Class<?> neighbour, String name, String mediaType);

        /** Serves JSON, to those who have the token if there is one. */
        void report(String path, Report report);
    }

    /** Makes the JSON text for one request, on one line. */
    @FunctionalInterface
    interface Report {
        String toJson() throws IOException;
    }

    /** Returns once the service has shown that it works. If it throws, {@code /healthz} answers with status 500. */
    void checkHealth();

    /** Why it takes no newcomers, in a word such as {@code stopping}, or empty if it does. */
    default Optional<String> whyNotReady() {
        return Optional.empty();
    }

    void addMetrics(Scrape scrape);

    /** Called once, before the port opens. */
    default void addPages(Pages pages) {}
}
