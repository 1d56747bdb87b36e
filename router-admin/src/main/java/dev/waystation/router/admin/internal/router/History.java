package dev.waystation.router.admin.internal.router;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.waystation.router.admin.internal.http.Responses;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** The last ten minutes of a router, so that the page has charts as soon as it opens. For the admin thread alone. */
final class History {
    static final Duration PROBE_INTERVAL = Duration.ofMillis(100);

    private static final int PROBES_PER_SAMPLE = 20;
    private static final int MAX_SAMPLES = 300;

    private record Sample(long uptimeMillis, Map<Counter, Long> counters, Duration longestDelay) {}

    final DelayHistogram delays = new DelayHistogram();
    private final Router router;
    private final long startNanos = System.nanoTime();
    private final Deque<Sample> samples = new ArrayDeque<>();
    private Duration longestDelay = Duration.ZERO;
    private long probes;

    History(Router router) {
        this.router = router;
    }

    void probe() {
        Duration delay = router.admin().loopDelay();
        delays.add(delay);
        longestDelay = delay.compareTo(longestDelay) > 0 ? delay : longestDelay;
        if (probes++ % PROBES_PER_SAMPLE == 0) {
            if (samples.size() == MAX_SAMPLES) {
                samples.remove();
            }
            samples.add(new Sample(uptimeMillis(), router.counters(), longestDelay));
            longestDelay = Duration.ZERO;
        }
    }

    long uptimeMillis() {
        return NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    /** The longest of the last two seconds or so. */
    Duration recentDelay() {
        return samples.isEmpty() ? longestDelay : samples.getLast().longestDelay();
    }

    void writeTo(JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("samples");
        for (Sample sample : samples) {
            Map<Counter, Long> counters = sample.counters();
            json.writeStartObject();
            json.writeNumberField("uptimeMillis", sample.uptimeMillis());
            json.writeNumberField(
                    "players",
                    counters.getOrDefault(Counter.MEMBERS, 0L) - counters.getOrDefault(Counter.SPECTATORS, 0L));
            json.writeNumberField("sessions", counters.getOrDefault(Counter.SESSIONS, 0L));
            json.writeNumberField("messages", counters.getOrDefault(Counter.MESSAGES, 0L));
            json.writeNumberField("deliveries", counters.getOrDefault(Counter.DELIVERIES, 0L));
            json.writeNumberField("bytesIn", counters.getOrDefault(Counter.BYTES_IN, 0L));
            json.writeNumberField("bytesOut", counters.getOrDefault(Counter.BYTES_OUT, 0L));
            json.writeNumberField("loopDelayMillis", Responses.millis(sample.longestDelay()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
