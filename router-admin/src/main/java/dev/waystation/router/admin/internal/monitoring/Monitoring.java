package dev.waystation.router.admin.internal.monitoring;

import static dev.waystation.router.admin.internal.http.Access.OPEN;
import static dev.waystation.router.admin.internal.http.Access.READ;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;

import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.admin.internal.http.Routes;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;

/** The routes that every admin port has: health, readiness and metrics. */
public final class Monitoring {
    private Monitoring() {}

    /** Adds those three routes, and the part's own. */
    public static void addRoutes(Routes routes, Monitored part) {
        routes.add("/healthz", OPEN, none -> health(part));
        routes.add("/readyz", OPEN, none -> readiness(part));
        routes.add("/metrics", READ, none -> metrics(part));
        part.addRoutes(routes);
    }

    private static FullHttpResponse health(Monitored part) {
        part.checkHealth();
        return Responses.text(OK, "ok");
    }

    private static FullHttpResponse readiness(Monitored part) {
        return part.whyNotReady()
                .map(reason -> Responses.text(SERVICE_UNAVAILABLE, reason))
                .orElseGet(() -> health(part));
    }

    private static FullHttpResponse metrics(Monitored part) throws IOException {
        Metrics scrape = new Metrics();
        part.addMetrics(scrape);
        return scrape.toResponse();
    }
}
