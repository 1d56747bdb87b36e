package dev.waystation.router.admin.internal.monitoring;

import static dev.waystation.router.admin.internal.http.Access.OPEN;
import static dev.waystation.router.admin.internal.http.Access.READ;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;

import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.admin.internal.http.Routes;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;
import java.util.List;

/** The routes that every admin port has: health, readiness and metrics, each over all the parts that it monitors. */
public final class Monitoring {
    private final List<Monitored> parts;

    public Monitoring(List<Monitored> parts) {
        this.parts = List.copyOf(parts);
    }

    /** Adds those three routes, and each part's own. */
    public void addRoutes(Routes routes) {
        routes.add("/healthz", OPEN, none -> health());
        routes.add("/readyz", OPEN, none -> readiness());
        routes.add("/metrics", READ, none -> metrics());
        parts.forEach(part -> part.addRoutes(routes));
    }

    private FullHttpResponse health() {
        parts.forEach(Monitored::checkHealth);
        return Responses.text(OK, "ok");
    }

    private FullHttpResponse readiness() {
        return parts.stream()
                .flatMap(part -> part.whyNotReady().stream())
                .findFirst()
                .map(reason -> Responses.text(SERVICE_UNAVAILABLE, reason))
                .orElseGet(this::health);
    }

    private FullHttpResponse metrics() throws IOException {
        Metrics scrape = new Metrics();
        parts.forEach(part -> part.addMetrics(scrape));
        return scrape.toResponse();
    }
}
