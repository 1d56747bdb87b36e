package dev.waystation.router.admin.internal.router;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.waystation.router.admin.internal.http.HttpException;
import dev.waystation.router.admin.internal.http.Parameters;
import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.admin.internal.monitoring.Release;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.SessionStatus.Member;
import dev.waystation.router.service.Router;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The JSON reports on a router, which the status page and {@code waystation status} read. */
final class Reports {
    static final String DRAINING = "draining";

    private final Router router;
    private final Drain drain;
    private final BanList bans;
    private final History history;
    private final boolean actionsAreOn;

    Reports(Router router, Drain drain, BanList bans, History history, boolean actionsAreOn) {
        this.router = router;
        this.drain = drain;
        this.bans = bans;
        this.history = history;
        this.actionsAreOn = actionsAreOn;
    }

    FullHttpResponse status() throws IOException {
        return Responses.json(json -> {
            json.writeStringField("id", router.id());
            json.writeStringField("release", Release.VERSION);
            json.writeNumberField("port", router.port());
            writeState(json, drain);
            Optional<Duration> drainTimeout = drain.defaultTimeout();
            if (drainTimeout.isPresent()) {
                json.writeNumberField("drainTimeoutSeconds", Drain.roundedSeconds(drainTimeout.get()));
            }
            json.writeBooleanField("actions", actionsAreOn);
            json.writeNumberField("uptimeMillis", history.uptimeMillis());
            json.writeNumberField("loopDelayMillis", Responses.millis(history.recentDelay()));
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
            for (AddressRange ban : bans.ranges()) {
                json.writeString(ban.toString());
            }
            json.writeEndArray();
        });
    }

    FullHttpResponse history() throws IOException {
        return Responses.json(history::writeTo);
    }

    FullHttpResponse sessions(Parameters given) throws HttpException, IOException {
        return Responses.json(new SessionsResponse(router.admin(), given));
    }

    /** Whom a ban of this range would hit. */
    FullHttpResponse range(Parameters given) throws HttpException, IOException {
        AddressRange range = Actions.rangeOf(given);
        List<List<Member>> bySession = router.admin()
                .sessionsAfter(0)
                .map(session -> session.members().stream()
                        .filter(member -> range.contains(member.address()))
                        .toList())
                .filter(members -> !members.isEmpty())
                .toList();
        return Responses.json(json -> {
            json.writeNumberField(
                    "players", bySession.stream().mapToInt(List::size).sum());
            json.writeNumberField(
                    "owners",
                    bySession.stream()
                            .flatMap(List::stream)
                            .filter(Member::owner)
                            .count());
            json.writeNumberField("sessions", bySession.size());
        });
    }

    FullHttpResponse heir(Parameters given) throws HttpException, IOException {
        Optional<Member> heir = router.admin().heirOf(given.id("session"));
        return Responses.json(json -> {
            if (heir.isPresent()) {
                json.writeNumberField("id", heir.get().id());
                json.writeStringField("name", heir.get().name());
            }
        });
    }

    static void writeState(JsonGenerator json, Drain drain) throws IOException {
        json.writeStringField("state", drain.isStarted() ? DRAINING : "serving");
        Optional<Duration> left = drain.timeLeft();
        if (left.isPresent()) {
            json.writeNumberField("drainSecondsLeft", Drain.roundedSeconds(left.get()));
        }
    }
}
