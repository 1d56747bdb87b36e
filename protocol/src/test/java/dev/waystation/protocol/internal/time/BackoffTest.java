package dev.waystation.protocol.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BackoffTest {
    private static final long MS = 1_000_000;

    private double jitter;
    private final Backoff backoff = new Backoff(10 * MS, 50 * MS, () -> jitter);

    @Test
    void pausesGrowWithTheOutageAndStartAgainAfterASuccess() {
        assertThat(backoff.isDue(-5)).isTrue();
        assertThat(pauseAfterFailingAt(0)).isEqualTo(10);
        assertThat(pauseAfterFailingAt(10)).isEqualTo(50);
        assertThat(pauseAfterFailingAt(900)).isEqualTo(300);
        assertThat(pauseAfterFailingAt(60_000)).isEqualTo(2000);
        assertThat(backoff.isDue(62_000 * MS - 1)).isFalse();
        assertThat(backoff.isDue(62_000 * MS)).isTrue();

        backoff.succeeded();
        jitter = 1;
        assertThat(pauseAfterFailingAt(70_000)).isEqualTo(5);
    }

    private long pauseAfterFailingAt(long millis) {
        backoff.failed(millis * MS);
        return backoff.nanosUntilDue(millis * MS) / MS;
    }
}
