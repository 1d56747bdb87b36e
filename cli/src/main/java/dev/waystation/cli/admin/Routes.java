package dev.waystation.cli.admin;

import static dev.waystation.cli.admin.Guard.Access.ACT;
import static dev.waystation.cli.admin.Guard.Access.OPEN;
import static dev.waystation.cli.admin.Guard.Access.READ;
import static dev.waystation.cli.admin.Guard.Access.SUCCESSOR;
import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;

import dev.waystation.cli.admin.Guard.Access;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** Every path of the admin port, with who may ask for it and what it takes. */
final class Routes {
    @FunctionalInterface
    private interface Handler {
        FullHttpResponse handle(Parameters parameters) throws Rejection, IOException;
    }

    private record Route(Access access, Handler handler, List<String> parameters) {
        List<String> methods() {
            return access == OPEN || access == READ ? List.of("GET", "HEAD") : List.of("POST");
        }
    }

    private final Map<String, Route> byPath = new HashMap<>();
    private final Guard guard;

    Routes(Guard guard, Reports reports, Actions actions) {
        this.guard = guard;
        add("/", OPEN, none -> file("status.html", "text/html"));
        add("/status.css", OPEN, none -> file("status.css", "text/css"));
        add("/icon.svg", OPEN, none -> file("icon.svg", "image/svg+xml"));
        for (String script : List.of("status.js", "charts.js", "sessions.js", "common.js")) {
            add("/" + script, OPEN, none -> file(script, "text/javascript"));
        }
        add("/healthz", OPEN, none -> reports.health());
        add("/readyz", OPEN, none -> reports.readiness());

        add("/metrics", READ, none -> reports.metrics());
        add("/api/status", READ, none -> reports.status());
        add("/api/history", READ, none -> reports.history());
        add("/api/sessions", READ, reports::sessions, "after", "limit", "search");

        add("/api/remove", ACT, actions::remove, "session", "member", "reason");
        add("/api/close", ACT, actions::close, "session");
        add("/api/ban", ACT, actions::ban, "address");
        add("/api/unban", ACT, actions::unban, "address");
        add("/api/drain", ACT, actions::drain, "seconds");
        add("/api/make-way", SUCCESSOR, none -> actions.makeWay());
    }

    FullHttpResponse answer(FullHttpRequest request) {
        try {
            Route route = routeOf(request);
            if (!route.methods().contains(request.method().name())) {
                FullHttpResponse refusal = Response.text(
                        METHOD_NOT_ALLOWED, "use " + route.methods().get(0));
                refusal.headers().set(HttpHeaderNames.ALLOW, String.join(", ", route.methods()));
                return refusal;
            }
            guard.check(route.access(), request.headers());
            // Probes and scrapers add parameters of their own to paths that take none.
            boolean strict = route.access() == ACT || !route.parameters().isEmpty();
            return route.handler().handle(strict ? Parameters.of(request, route.parameters()) : Parameters.NONE);
        } catch (Rejection e) {
            return e.toResponse();
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(Routes.class).error("unexpected failure on the admin port", e);
            return Response.text(INTERNAL_SERVER_ERROR, "this failed; the router's log says why");
        }
    }

    private Route routeOf(FullHttpRequest request) throws Rejection {
        if (request.decoderResult().isFailure()) {
            throw new Rejection(BAD_REQUEST, "this is the admin port, which takes plain HTTP requests of modest size");
        }
        Route route = byPath.get(new QueryStringDecoder(request.uri()).rawPath());
        if (route == null) {
            throw new Rejection(NOT_FOUND, "there is no such path; try /, /healthz, /metrics or /api/sessions");
        }
        return route;
    }

    private void add(String path, Access access, Handler handler, String... parameters) {
        byPath.put(path, new Route(access, handler, List.of(parameters)));
    }

    private static FullHttpResponse file(String name, String type) throws IOException {
        try (InputStream in = Objects.requireNonNull(Routes.class.getResourceAsStream(name), name)) {
            return Response.of(OK, type + "; charset=utf-8", in.readAllBytes());
        }
    }
}
