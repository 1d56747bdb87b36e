package dev.waystation.router.admin.internal.router;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import java.time.Duration;

/** How long the probes waited for the router's loop. */
final class DelayHistogram {
    private static final double[] BOUNDS_SECONDS = {
        0.00025, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, Double.POSITIVE_INFINITY
    };

    private final long[] counts = new long[BOUNDS_SECONDS.length];
    private double sumSeconds;

    void add(Duration delay) {
        double seconds = delay.toNanos() / 1e9;
        int bucket = 0;
        while (seconds > BOUNDS_SECONDS[bucket]) {
            bucket++;
        }
        counts[bucket]++;
        sumSeconds += seconds;
    }

    HistogramDataPointSnapshot snapshot() {
        return HistogramDataPointSnapshot.builder()
                .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS_SECONDS, counts))
                .sum(sumSeconds)
                .build();
    }
}
