package dev.waystation.cli.admin;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One scrape, in Prometheus's text format. Every {@link Counter} is in it, under a name that follows from its own. */
final class Metrics {
    private static final String PREFIX = "waystation_";

    /** Counters that start with one of these words are one metric, and the rest of the name is its reason. */
    private static final Map<String, String> FAMILIES = Map.of(
            "closed", "Connections that ended, by reason",
            "refused", "Requests that were refused, by reason",
            "slowed", "Times that a client was slowed to a rate, by reason");

    private static final Map<Counter, String> NAMES = Map.of(
            Counter.BYTES_IN, "received_bytes",
            Counter.BYTES_OUT, "sent_bytes",
            // It includes those that have a reason of their own, so among them it would be counted twice.
            Counter.REFUSED_REQUESTS, "request_errors");

    private final List<MetricSnapshot> metrics = new ArrayList<>();

    static String keyOf(Counter counter) {
        return counter.name().toLowerCase(Locale.ROOT);
    }

    Metrics counters(Map<Counter, Long> counters) {
        Map<String, CounterSnapshot.Builder> totals = new HashMap<>();
        counters.forEach((counter, value) -> {
            String name = NAMES.getOrDefault(counter, keyOf(counter));
            if (counter.isAmount()) {
                gauge(name, "The router's " + name.replace('_', ' ') + " now", value);
                return;
            }
            String[] words = name.split("_", 2);
            boolean hasReason = words.length == 2 && FAMILIES.containsKey(words[0]);
            totals.computeIfAbsent(hasReason ? words[0] : name, Metrics::total)
                    .dataPoint(CounterDataPointSnapshot.builder()
                            .labels(hasReason ? Labels.of("reason", words[1]) : Labels.EMPTY)
                            .value(value)
                            .build());
        });
        totals.values().forEach(total -> metrics.add(total.build()));
        return this;
    }

    /** Those that an alert would compare an amount with. */
    Metrics limits(Limits limits) {
        return gauge("max_connections", "The limit on connections", limits.get(Limit.CONNECTIONS))
                .gauge("max_sessions", "The limit on sessions", limits.get(Limit.SESSIONS))
                .gauge("max_memory_bytes", "The limit on memory", limits.get(Limit.MEMORY));
    }

    Metrics loopDelay(DelayHistogram delays) {
        metrics.add(HistogramSnapshot.builder()
                .name(PREFIX + "loop_delay_seconds")
                .help("How long a task waits for the router's loop, probed ten times a second")
                .dataPoint(delays.snapshot())
                .build());
        return this;
    }

    Metrics gauge(String name, String help, double value) {
        metrics.add(GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(GaugeDataPointSnapshot.builder().value(value).build())
                .build());
        return this;
    }

    FullHttpResponse toResponse() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(metrics));
        return Response.of(HttpResponseStatus.OK, PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }

    private static CounterSnapshot.Builder total(String name) {
        return CounterSnapshot.builder()
                .name(PREFIX + name)
                .help(FAMILIES.getOrDefault(name, "The router's count of " + name.replace('_', ' ')));
    }
}
