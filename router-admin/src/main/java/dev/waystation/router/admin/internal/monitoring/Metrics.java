package dev.waystation.router.admin.internal.monitoring;

import dev.waystation.router.admin.internal.http.Responses;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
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
import org.jspecify.annotations.Nullable;

/** One scrape, in Prometheus's text format. Each name is given without the prefix {@code waystation_}. */
public final class Metrics {
    private static final String PREFIX = "waystation_";

    private final List<MetricSnapshot> metrics = new ArrayList<>();
    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();

    /** Starts with the metrics of the process. */
    Metrics() {
        metrics.add(InfoSnapshot.builder()
                .name(PREFIX + "build")
                .help("The release that is running")
                .dataPoint(new InfoDataPointSnapshot(Labels.of("version", Release.VERSION)))
                .build());
        // Processor time has the name that every program of Prometheus's gives it, so it lacks our prefix.
        ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .ifPresent(time -> count(
                        "process_cpu_seconds", "Processor time, user and system", Labels.EMPTY, time.toMillis() / 1e3));
    }

    public void gauge(String name, String help, long value) {
        metrics.add(GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(
                        GaugeDataPointSnapshot.builder().value((double) value).build())
                .build());
    }

    /** The name gains {@code _total}. Counters that share a name differ in the label {@code reason}. */
    public void counter(String name, String help, @Nullable String reason, long value) {
        count(PREFIX + name, help, reason == null ? Labels.EMPTY : Labels.of("reason", reason), (double) value);
    }

    public void histogram(String name, String help, HistogramDataPointSnapshot values) {
        metrics.add(HistogramSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(values)
                .build());
    }

    FullHttpResponse toResponse() throws IOException {
        List<MetricSnapshot> all = new ArrayList<>(metrics);
        counters.values().forEach(counter -> all.add(counter.build()));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(all));
        return Responses.of(HttpResponseStatus.OK, PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }

    private void count(String fullName, String help, Labels labels, double value) {
        counters.computeIfAbsent(
                        fullName, name -> CounterSnapshot.builder().name(name).help(help))
                .dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build());
    }
}
