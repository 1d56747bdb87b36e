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
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One scrape, in Prometheus's text format. Every {@link Counter} is in it, under its {@link MetricName}. */
final class Metrics {
    private static final String PREFIX = "waystation_";

    private final List<MetricSnapshot> metrics = new ArrayList<>();

    Metrics counters(Map<Counter, Long> counters) {
        Map<String, CounterSnapshot.Builder> totals = new HashMap<>();
        counters.forEach((counter, value) -> {
            MetricName metric = MetricName.of(counter);
            if (counter.isAmount()) {
                gauge(metric.name(), metric.help(), value);
            } else {
                Labels labels = metric.reason() == null ? Labels.EMPTY : Labels.of("reason", metric.reason());
                totals.computeIfAbsent(metric.name(), name -> total(PREFIX + name, metric.help()))
                        .dataPoint(point(value.doubleValue(), labels));
            }
        });
        totals.values().forEach(total -> metrics.add(total.build()));
        return this;
    }

    /** The processor time has the name that every program of Prometheus's gives it, so it lacks our prefix. */
    Metrics process(String release) {
        metrics.add(InfoSnapshot.builder()
                .name(PREFIX + "build")
                .help("The release that is running")
                .dataPoint(new InfoDataPointSnapshot(Labels.of("version", release)))
                .build());
        ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .ifPresent(time -> metrics.add(total("process_cpu_seconds", "Processor time, user and system")
                        .dataPoint(point(time.toMillis() / 1e3, Labels.EMPTY))
                        .build()));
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

    Metrics gauge(String name, String help, long value) {
        metrics.add(GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(
                        GaugeDataPointSnapshot.builder().value((double) value).build())
                .build());
        return this;
    }

    FullHttpResponse toResponse() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(metrics));
        return Response.of(HttpResponseStatus.OK, PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }

    private static CounterSnapshot.Builder total(String name, String help) {
        return CounterSnapshot.builder().name(name).help(help);
    }

    private static CounterDataPointSnapshot point(double value, Labels labels) {
        return CounterDataPointSnapshot.builder().labels(labels).value(value).build();
    }
}
