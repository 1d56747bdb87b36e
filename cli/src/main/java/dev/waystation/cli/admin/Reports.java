package dev.waystation.cli.admin;

import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.service.Router;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What the admin port tells of a router. */
final class Reports {
    static final String DRAINING = "draining";

    private static final String RELEASE =
            Objects.requireNonNullElse(Reports.class.getPackage().getImplementationVersion(), "(unpackaged)");

    private final Router router;
    private final Drain drain;
    private final Doorkeeper doors;
    private final History history;
    private final boolean actionsAreOn;

    Reports(Router router, Drain drain, Doorkeeper doors, History history, boolean actionsAreOn) {
        this.router = router;
        this.drain = drain;
        this.doors = doors;
        this.history = history;
        this.actionsAreOn = actionsAreOn;
    }

    /** The answer comes by way of the router's loop, so one that hangs gives none. */
    FullHttpResponse health() {
        router.admin().loopDelay();
        return Response.text(OK, "ok");
    }

    /** A full router stays ready: its players must still be able to reach it when their links drop. */
    FullHttpResponse readiness() {
        return drain.isStarted() ? Response.text(SERVICE_UNAVAILABLE, DRAINING) : health();
    }

    FullHttpResponse metrics() throws IOException {
        return new Metrics()
                .counters(router.counters())
                .limits(router.limits())
                .process(RELEASE)
                .loopDelay(history.delays)
                .gauge("draining", "1 while the router drains", drain.isStarted() ? 1 : 0)
                .gauge(
                        "bans",
                        "Address ranges that were banned through the admin port",
                        doors.bans().size())
                .gauge("uptime_seconds", "Time since the router started", history.uptimeMillis() / 1000)
                .toResponse();
    }

    FullHttpResponse status() throws IOException {
        return Response.json(json -> {
            json.writeStringField("id", router.id());
            json.writeStringField("release", RELEASE);
            json.writeNumberField("port", router.port());
            writeState(json, drain);
            json.writeBooleanField("actions", actionsAreOn);
            json.writeNumberField("uptimeMillis", history.uptimeMillis());
            json.writeNumberField("loopDelayMillis", millis(history.recentDelay()));
            json.writeObjectFieldStart("counters");
            for (Map.Entry<Counter, Long> counter : router.counters().entrySet()) {
                json.writeNumberField(MetricName.keyOf(counter.getKey()), counter.getValue());
            }
            json.writeEndObject();
            json.writeObjectFieldStart("limits");
            for (Limit limit : Limit.values()) {
                json.writeNumberField(limit.key(), router.limits().get(limit));
            }
            json.writeEndObject();
            json.writeArrayFieldStart("bans");
            for (AddressRange ban : doors.bans()) {
                json.writeString(ban.toString());
            }
            json.writeEndArray();
        });
    }

    FullHttpResponse history() throws IOException {
        return Response.json(history::writeTo);
    }

    FullHttpResponse sessions(Parameters given) throws Rejection, IOException {
        return Response.json(new SessionPage(router.admin(), given));
    }

    static void writeState(JsonGenerator json, Drain drain) throws IOException {
        json.writeStringField("state", drain.isStarted() ? DRAINING : "serving");
        Optional<Duration> left = drain.timeLeft();
        if (left.isPresent()) {
            json.writeNumberField("drainSecondsLeft", Drain.roundedSeconds(left.get()));
        }
    }

    static BigDecimal millis(Duration time) {
        return BigDecimal.valueOf(time.toNanos() / 1000, 3);
    }
}
