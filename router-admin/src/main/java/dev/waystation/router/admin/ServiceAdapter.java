package dev.waystation.router.admin;

import dev.waystation.router.admin.internal.http.Access;
import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.admin.internal.http.Routes;
import dev.waystation.router.admin.internal.monitoring.Metrics;
import dev.waystation.router.admin.internal.monitoring.Monitored;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a {@link MonitoredService} on the port without showing it Netty's or Prometheus's types. */
record ServiceAdapter(MonitoredService service) implements Monitored {
    @Override
    public void checkHealth() {
        service.checkHealth();
    }

    @Override
    public Optional<String> whyNotReady() {
        return service.whyNotReady();
    }

    @Override
    public void addMetrics(Metrics scrape) {
        service.addMetrics(new MonitoredService.Scrape() {
            @Override
            public void gauge(String name, String help, long value) {
                scrape.gauge(name, help, value);
            }

            @Override
            public void counter(String name, String help, @Nullable String reason, long value) {
                scrape.counter(name, help, reason, value);
            }
        });
    }

    @Override
    public void addRoutes(Routes routes) {
        service.addPages(new MonitoredService.Pages() {
            @Override
            public void file(String path, Class<?> neighbour, String name, String mediaType) {
                routes.addFile(path, neighbour, name, mediaType);
            }

            @Override
            public void report(String path, MonitoredService.Report report) {
                routes.add(path, Access.READ, none -> Responses.json(report.toJson()));
            }
        });
    }
}
