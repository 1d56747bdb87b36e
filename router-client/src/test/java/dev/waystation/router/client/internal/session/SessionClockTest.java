package dev.waystation.router.client.internal.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SessionClockTest {
    @Test
    void aHandshakeThatStalledDoesNotPutTheClockFarAhead() {
        SessionClock clock = new SessionClock();

        clock.start(SECONDS.toMicros(10), 0, SECONDS.toNanos(3), 0);

        assertThat(clock.time(0)).isBetween(SECONDS.toNanos(10), MILLISECONDS.toNanos(10_100));
    }
}
