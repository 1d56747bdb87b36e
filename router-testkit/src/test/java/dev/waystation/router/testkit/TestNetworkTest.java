package dev.waystation.router.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TestNetworkTest {
    private final TestNetwork lan = TestNetwork.seeded(42);
    private final TestRouter router = lan.machine("server").startRouter();
    private final Machine ada = lan.machine("Ada");
    private final Session<byte[]> session = Multiplayer.game("echo/1")
            .network(ada.network())
            .build()
            .host(router.address(), SessionOptions.named("Den"));

    TestNetworkTest() {
        lan.settle();
        session.poll((from, message) -> {});
    }

    @Test
    void lagCountsEachWayAndJitterVariesIt() throws Exception {
        ada.lag(ofMillis(40));
        assertThat(echo(1)).isBetween(ofMillis(80), ofMillis(81));

        ada.jitter(ofMillis(10));
        assertThat(List.of(echo(1), echo(1), echo(1)))
                .doesNotHaveDuplicates()
                .allSatisfy(time -> assertThat(time).isBetween(ofMillis(80), ofMillis(101)));
    }

    @Test
    void aSessionIsOverOnlyWhenItsLastEventHasBeenPolled() {
        assertThat(session.isOver()).isFalse();
        session.broadcastIncludingSelf(noise(1));
        lan.settle();
        session.close();

        assertThat(session.poll((from, message) -> {}, 1)).isOne();
        assertThat(session.isOver()).isFalse();
        assertThat(session.poll((from, message) -> {})).isOne();
        assertThat(session.isOver()).isTrue();
    }

    @Test
    void bandwidthCountsEachWay() throws Exception {
        ada.bandwidth(100_000);
        assertThat(echo(100_000)).isBetween(ofMillis(2000), ofMillis(2010));
    }

    @Test
    void aStallDelaysAndLosesNothing() throws Exception {
        ada.stall(ofSeconds(3));
        assertThat(echo(1)).isBetween(ofMillis(3000), ofMillis(3001));
    }

    @Test
    void aConnectionHoldsOnlyItsBufferAndNoticesWhenThatGrows() {
        ada.socketBuffer(1000).unplug();
        session.broadcast(noise(3000));
        lan.run(ofSeconds(1));
        assertThat(session.queuedBytes()).isBetween(2000L, 2100L);

        ada.socketBuffer(4000);
        lan.run(ofSeconds(1));
        assertThat(session.queuedBytes()).isZero();
    }

    @Test
    void anUnpluggedMachineKeepsItsConnectionsUntilItsHeartbeatsAreMissed() throws Exception {
        ada.unplug();
        lan.run(ofSeconds(7));
        ada.plugIn();
        assertThat(echo(1)).isLessThan(ofMillis(1));

        ada.unplug();
        lan.settle();
        assertThat(session.closed().result().orElseThrow().message()).contains("nothing came from it for 10 s");
        assertThat(router.count(Counter.CLOSED_GRACE_OVER)).isOne();
    }

    @Test
    void keepaliveGivesUpWhereHeartbeatsAreSlower() throws Exception {
        TestRouter patient =
                lan.machine("patient").startRouter(Limits.defaults().with(Limit.HEARTBEAT_TIMEOUT, 600_000));
        Session<byte[]> waiting = Multiplayer.game("test/1")
                .network(ada.network())
                .build()
                .host(patient.address(), SessionOptions.named("Den").grace(Duration.ZERO));
        lan.settle();

        ada.unplug();
        lan.run(ofSeconds(59));
        assertThat(waiting.closed().isDone()).isFalse();

        lan.run(ofSeconds(1));
        assertThat(waiting.closed().await().message()).endsWith("Connection timed out");
        assertThat(patient.count(Counter.CLOSED_DEAD)).isOne();
    }

    @Test
    void aWaitThatCannotEndFailsWithTheSeed() {
        assertThatThrownBy(session.closed()::await)
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(
                        "Ada is waiting to close, but nothing is left to happen on the network (seed 42");

        lan.every(ofSeconds(1), () -> {});
        assertThatThrownBy(() -> lan.runUntil(() -> false)).hasMessageContainingAll("10 minutes", "seed 42");
    }

    @Test
    void tasksRunWhileAWaitTimesOut() throws Exception {
        List<String> ran = new ArrayList<>();
        TestNetwork.Task loop = lan.every(ofMillis(400), () -> ran.add("frame"));
        lan.after(ofMillis(500), () -> ran.add("once"));
        lan.after(ofMillis(900), loop::cancel);
        Duration start = lan.elapsed();

        assertThat(session.awaitEvent(ofSeconds(5))).isFalse();
        assertThat(lan.elapsed().minus(start)).hasSeconds(5);
        assertThat(ran).containsExactly("frame", "once", "frame");
    }

    @Test
    void valuesThatCannotWorkAreRefused() {
        assertThatThrownBy(() -> ada.lag(ofMillis(-1))).hasMessage("the lag is PT-0.001S; it cannot be negative");
        assertThatThrownBy(() -> ada.bandwidth(0)).hasMessage("the bandwidth is 0; it must be at least 1");
        assertThatThrownBy(() -> lan.every(Duration.ZERO, () -> {})).hasMessageStartingWith("the period is zero");
    }

    private Duration echo(int bytes) throws InterruptedException {
        Duration start = lan.elapsed();
        List<byte[]> received = new ArrayList<>();
        session.broadcastIncludingSelf(noise(bytes));
        session.awaitEvent(ofSeconds(30));
        session.poll((from, message) -> received.add(message));
        assertThat(received).containsExactly(noise(bytes));
        return lan.elapsed().minus(start);
    }

    private static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new SplittableRandom(size).nextBytes(bytes);
        return bytes;
    }
}
