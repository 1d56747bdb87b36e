package dev.waystation.router.admin.internal.http;

import static dev.waystation.router.admin.internal.http.Access.ACT;
import static dev.waystation.router.admin.internal.http.Access.OPEN;
import static dev.waystation.router.admin.internal.http.Access.READ;
import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;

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
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The paths of an admin port, with who may ask for each and what it takes. Add them all before the port opens. */
public final class Routes {
    @FunctionalInterface
    public interface Handler {
        FullHttpResponse handle(Parameters parameters) throws HttpException, IOException;
    }

    private record Route(Access access, Handler handler, List<String> parameters) {
        List<String> methods() {
            return access == OPEN || access == READ ? List.of("GET", "HEAD") : List.of("POST");
        }
    }

    private final Map<String, Route> byPath = new HashMap<>();
    private final AdminAuth auth;

    public Routes(@Nullable String token) {
        this.auth = new AdminAuth(token);
    }

    /** A route that reads takes GET and HEAD, and any other POST. */
    public void add(String path, Access access, Handler handler, String... parameters) {
        if (byPath.putIfAbsent(path, new Route(access, handler, List.of(parameters))) != null) {
            throw new IllegalStateException("two routes have the path " + path);
        }
    }

    /** Serves a text resource that lies beside a class, to anyone. */
    public void addFile(String path, Class<?> neighbour, String name, String mediaType) {
        add(path, OPEN, none -> {
            try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
                return Responses.of(OK, mediaType + "; charset=utf-8", in.readAllBytes());
            }
        });
    }

    FullHttpResponse answer(FullHttpRequest request) {
        try {
            Route route = routeOf(request);
            if (!route.methods().contains(request.method().name())) {
                FullHttpResponse refusal = Responses.text(
                        METHOD_NOT_ALLOWED, "use " + route.methods().get(0));
                refusal.headers().set(HttpHeaderNames.ALLOW, String.join(", ", route.methods()));
                return refusal;
            }
            auth.check(route.access(), request.headers());
            // Probes and scrapers add parameters of their own to paths that take none.
            boolean strict = route.access() == ACT || !route.parameters().isEmpty();
            return route.handler().handle(strict ? Parameters.of(request, route.parameters()) : Parameters.NONE);
        } catch (HttpException e) {
            return e.toResponse();
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(Routes.class).error("unexpected failure on the admin port", e);
            return Responses.text(INTERNAL_SERVER_ERROR, "this failed; the log says why");
        }
    }

    private Route routeOf(FullHttpRequest request) throws HttpException {
        if (request.decoderResult().isFailure()) {
            throw new HttpException(
                    BAD_REQUEST, "this is the admin port, which takes plain HTTP requests of modest size");
        }
        Route route = byPath.get(new QueryStringDecoder(request.uri()).rawPath());
        if (route == null) {
            throw new HttpException(NOT_FOUND, "there is no such path; try /, /healthz, /metrics or /api/sessions");
        }
        return route;
    }
}
