package dev.waystation.router.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.testkit.Machine;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClockTest {
    private static final Duration FRAME = Duration.ofMillis(50);
    private static final Duration AGREEMENT = Duration.ofMillis(10);

    /** A machine's own clock, which drifts and can be set. */
    private static final class MachineClock {
        final long partsPerMillion;
        long offset;

        MachineClock(long partsPerMillion, long offset) {
            this.partsPerMillion = partsPerMillion;
            this.offset = offset;
        }

        Network of(Machine machine) {
            Platform real = (Platform) machine.network();
            return (Network) Proxy.newProxyInstance(
                    Platform.class.getClassLoader(),
                    new Class<?>[] {Platform.class},
                    (proxy, method, arguments) -> method.getName().equals("nanoTime")
                            ? (Object) (offset + real.nanoTime() + real.nanoTime() / 1_000_000 * partsPerMillion)
                            : method.invoke(real, arguments));
        }
    }

    private final Lan lan = new Lan();
    private final List<Session<String>> sessions = new ArrayList<>();
    private final Map<Session<String>, Duration> lastTimes = new HashMap<>();
    private int samples;
    private int agreeing;

    @Test
    void membersAgreeThroughLagDriftJumpsARestartAndAWrapOfThePulsesClock() {
        List<MachineClock> clocks = List.of(
                new MachineClock(0, 0),
                new MachineClock(200, Long.MAX_VALUE - 60_000_000_000L),
                new MachineClock(-200, -1L << 60),
                new MachineClock(50, 12345));
        for (MachineClock clock : clocks) {
            seat(clock);
            watch(Duration.ofSeconds(20));
        }

        clocks.get(0).offset += Duration.ofMillis(40).toNanos();
        watch(Duration.ofMinutes(5));
        clocks.get(3).offset -= Duration.ofSeconds(30).toNanos();
        watch(Duration.ofMinutes(5));
        clocks.get(2).offset += Duration.ofMillis(700).toNanos();
        watch(Duration.ofMinutes(5));
        lan.router.restart(Duration.ofSeconds(3));
        watch(Duration.ofMinutes(5));
        lan.network.run(Duration.ofMinutes(55));
        seat(new MachineClock(0, 0));
        watch(Duration.ofMinutes(1));

        System.out.println("The clocks agreed in " + agreeing + " of " + samples + " samples");
        assertThat(100.0 * agreeing / samples).isGreaterThanOrEqualTo(99);
        assertThat(spread()).isLessThan(AGREEMENT);
        assertThat(sessions.get(0).time()).isCloseTo(lan.network.elapsed(), Duration.ofSeconds(1));
    }

    private void seat(MachineClock clock) {
        Machine machine = lan.network.machine("pc" + sessions.size());
        machine.lag(Duration.ofMillis(80)).jitter(Duration.ofMillis(20));
        Multiplayer<String> game =
                lan.as(machine.name()).network(clock.of(machine)).build();
        Session<String> session = sessions.isEmpty()
                ? game.host(lan.router.address(), Lan.DEN)
                : game.join(sessions.get(0).invite().orElseThrow());
        assertThat(session.time()).isZero();
        lan.network.runUntil(session.joined()::isDone);
        sessions.add(session);
    }

    private void watch(Duration duration) {
        for (long frames = duration.dividedBy(FRAME); frames > 0; frames--) {
            lan.network.run(FRAME);
            samples++;
            agreeing += spread().compareTo(AGREEMENT) <= 0 ? 1 : 0;
        }
    }

    /** How far the earliest clock is from the latest. None may have run backwards. */
    private Duration spread() {
        for (Session<String> session : sessions) {
            Duration time = session.time();
            assertThat(time).isGreaterThanOrEqualTo(lastTimes.getOrDefault(session, Duration.ZERO));
            lastTimes.put(session, time);
        }
        return Collections.max(lastTimes.values()).minus(Collections.min(lastTimes.values()));
    }
}
