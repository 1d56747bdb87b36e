package dev.waystation.router.admin.internal.router;

import static dev.waystation.router.admin.internal.http.Access.ACT;
import static dev.waystation.router.admin.internal.http.Access.READ;
import static dev.waystation.router.admin.internal.http.Access.SUCCESSOR;

import dev.waystation.router.admin.internal.http.HttpServer;
import dev.waystation.router.admin.internal.http.Routes;
import dev.waystation.router.admin.internal.monitoring.Metrics;
import dev.waystation.router.admin.internal.monitoring.Monitored;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import java.util.List;
import java.util.Optional;

/** A router as its admin port shows it: its health, its metrics, and every path of its page, reports and actions. */
public final class MonitoredRouter implements Monitored {
    private final Router router;
    private final Drain drain;
    private final BanList bans;
    private final HttpServer server;
    private final History history;
    private final Reports reports;
    private final Actions actions;

    public MonitoredRouter(Router router, Drain drain, BanList bans, HttpServer server, boolean actionsAreOn) {
        this.router = router;
        this.drain = drain;
        this.bans = bans;
        this.server = server;
        this.history = new History(router);
        this.reports = new Reports(router, drain, bans, history, actionsAreOn);
        this.actions = new Actions(router.admin(), drain, bans, server);
    }

    /** Starts to record the history. It ends when the router or the server is closed. */
    public void startProbing() {
        server.repeat(history::probe, History.PROBE_INTERVAL);
    }

    @Override
    public void addRoutes(Routes routes) {
        routes.addFile("/", MonitoredRouter.class, "status.html", "text/html");
        routes.addFile("/status.css", MonitoredRouter.class, "status.css", "text/css");
        routes.addFile("/icon.svg", MonitoredRouter.class, "icon.svg", "image/svg+xml");
        for (String script : List.of("status.js", "charts.js", "sessions.js", "actions.js", "common.js")) {
            routes.addFile("/" + script, MonitoredRouter.class, script, "text/javascript");
        }
        routes.add("/api/status", READ, none -> reports.status());
        routes.add("/api/history", READ, none -> reports.history());
        routes.add("/api/sessions", READ, reports::sessions, "after", "limit", "search");
        routes.add("/api/range", READ, reports::range, "address");
        routes.add("/api/heir", READ, reports::heir, "session");
        routes.add("/api/remove", ACT, actions::remove, "session", "member", "reason");
        routes.add("/api/close", ACT, actions::close, "session", "reason");
        routes.add("/api/ban", ACT, actions::ban, "address", "reason");
        routes.add("/api/unban", ACT, actions::unban, "address");
        routes.add("/api/drain", ACT, actions::drain, "seconds");
        routes.add("/api/make-way", SUCCESSOR, none -> actions.makeWay());
    }

    /** The answer comes by way of the router's loop. */
    @Override
    public void checkHealth() {
        router.admin().loopDelay();
    }

    /** A full router stays ready: its players must still be able to reach it when their links drop. */
    @Override
    public Optional<String> whyNotReady() {
        return drain.isStarted() ? Optional.of(Reports.DRAINING) : Optional.empty();
    }

    /** Every counter, and the limits that an alert would compare one with. */
    @Override
    public void addMetrics(Metrics scrape) {
        router.counters().forEach((counter, value) -> {
            MetricName metric = MetricName.of(counter);
            if (counter.isAmount()) {
                scrape.gauge(metric.name(), metric.help(), value);
            } else {
                scrape.counter(metric.name(), metric.help(), metric.reason(), value);
            }
        });
        Limits limits = router.limits();
        scrape.gauge("max_connections", "The limit on connections", limits.get(Limit.CONNECTIONS));
        scrape.gauge("max_sessions", "The limit on sessions", limits.get(Limit.SESSIONS));
        scrape.gauge("max_memory_bytes", "The limit on memory", limits.get(Limit.MEMORY));
        scrape.gauge("draining", "1 while the router drains", drain.isStarted() ? 1 : 0);
        scrape.gauge(
                "bans",
                "Address ranges that were banned through the admin port",
                bans.ranges().size());
        scrape.gauge("uptime_seconds", "Time since the router started", history.uptimeMillis() / 1000);
        scrape.histogram(
                "loop_delay_seconds",
                "How long a task waits for the router's loop, probed ten times a second",
                history.delays.snapshot());
    }
}
