package dev.waystation.router.client.game;

import static dev.waystation.router.client.game.PlayerWait.Status.COMPLETE;
import static dev.waystation.router.client.game.PlayerWait.Status.TIMED_OUT;
import static dev.waystation.router.client.game.PlayerWait.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Network;
import dev.waystation.router.client.internal.platform.Platform;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlayerWaitTest {
    /** Monotonic time may wrap around. */
    private long now = Long.MAX_VALUE - 5;

    private final Network clock = (Network) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Platform.class}, (proxy, method, arguments) -> now);
    private final PlayerSlots slots = new PlayerSlots();
    private final List<String> log = new ArrayList<>();
    private final PlayerWait wait = new PlayerWait("turn 3", slots, Duration.ofMillis(2500), clock, log::add);

    @BeforeEach
    void seatPlayers() {
        slots.assign(0, 7, "Ada");
        slots.assign(1, 8, "Ben\n");
        slots.assign(2, 9, "Cy");
    }

    @Test
    void logsWhoIsMissingOnceASecondAndAtTheTimeout() {
        wait.arrived(0);
        for (int millis = 1; millis < 2500; millis++) {
            assertThat(checkAfter(1)).isEqualTo(WAITING);
            if (millis == 1500) {
                wait.arrived(1);
            }
        }
        assertThat(checkAfter(1)).isEqualTo(TIMED_OUT);
        assertThat(checkAfter(5000)).isEqualTo(TIMED_OUT);

        assertThat(wait.missing()).containsExactly(2);
        assertThat(log)
                .containsExactly(
                        "still waiting for turn 3 after 1000 ms; missing: slot 1 (\"Ben\\n\", #8), slot 2 (\"Cy\", #9)",
                        "still waiting for turn 3 after 2000 ms; missing: slot 2 (\"Cy\", #9)",
                        "gave up waiting for turn 3 after 2500 ms; missing: slot 2 (\"Cy\", #9)");
    }

    @Test
    void stalledGameLoopGetsOneLineAndNoBurst() {
        checkAfter(2200);
        checkAfter(1);
        assertThat(log).hasSize(1);
    }

    @Test
    void playerWhoLeavesIsNotWaitedFor() {
        wait.arrived(0);
        wait.arrived(1);
        assertThat(wait.check()).isEqualTo(WAITING);

        slots.release(9);
        assertThat(checkAfter(9000)).isEqualTo(COMPLETE);
        assertThat(log).isEmpty();
    }

    private PlayerWait.Status checkAfter(long millis) {
        now += Duration.ofMillis(millis).toNanos();
        return wait.check();
    }
}
