package dev.waystation.router.admin.internal.monitoring;

import dev.waystation.router.admin.internal.http.Routes;
import java.util.Optional;

/** A part of the process, such as a router, that an admin port reports on. Once the port is open, only its thread calls this. */
public interface Monitored {
    /** Returns once the part has shown that it works. One that hangs does not return, and so the probe gets no answer. */
    void checkHealth();

    /** Why it takes no newcomers, in a word such as {@code draining}, or empty if it does. */
    Optional<String> whyNotReady();

    void addMetrics(Metrics scrape);

    /** Adds its page, and the reports and actions behind that. */
    void addRoutes(Routes routes);
}
