package dev.waystation.router.admin.internal.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.waystation.router.admin.Http;
import dev.waystation.router.admin.internal.http.Access;
import dev.waystation.router.admin.internal.http.HttpServer;
import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.admin.internal.http.Routes;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MonitoringTest {
    private record Part(String name, Optional<String> whyNotReady) implements Monitored {
        @Override
        public void checkHealth() {}

        @Override
        public void addMetrics(Metrics scrape) {
            scrape.counter("visits", "Visits", name, 7);
        }

        @Override
        public void addRoutes(Routes routes) {
            routes.add("/" + name, Access.READ, none -> Responses.json(json -> json.writeStringField("part", name)));
        }
    }

    private final Routes routes = new Routes(null);

    @Test
    void aPortNeedsNoRouter() throws IOException {
        Monitoring.addRoutes(routes, new Part("b", Optional.of("loading")));
        try (HttpServer server = new HttpServer(InetAddress.getLoopbackAddress(), routes)) {
            server.listen(0);

            assertThat(Http.ask(server.port(), "GET /healthz", "")).startsWith("HTTP/1.1 200");
            assertThat(Http.ask(server.port(), "GET /readyz", ""))
                    .startsWith("HTTP/1.1 503")
                    .endsWith("loading\n");
            assertThat(Http.ask(server.port(), "GET /metrics", ""))
                    .contains("waystation_visits_total{reason=\"b\"} 7.0");
            assertThat(Http.ask(server.port(), "GET /b", "")).contains("\"part\":\"b\"");
        }
    }

    @Test
    void aPartCannotTakeAPathThatEveryPortHas() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Monitoring.addRoutes(routes, new Part("metrics", Optional.empty())))
                .withMessage("two routes have the path /metrics");
    }
}
