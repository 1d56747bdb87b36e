package dev.waystation.router.core.internal.flow;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    private static byte[] times(int count, byte[] frame) {
        return Frames.join(Collections.nCopies(count, frame).toArray(byte[][]::new));
    }

    @Test
    void tooManyRequestsAreSlowedAndAllAnswered() {
        TestCore bench = new TestCore(Limits.defaults().with(Limit.CONTROL_RATE, 10));
        TestClient peer = bench.player();
        bench.advance(ofSeconds(60));

        peer.send(times(25, new ClientMessage.ListSessions().toFrame().array()));
        assertThat(peer.take()).hasSize(11);
        assertThat(peer.beingRead).isFalse();

        bench.advance(ofMillis(99));
        assertThat(peer.take()).isEmpty();
        bench.advance(ofMillis(901));
        assertThat(peer.take()).hasSize(10);
        bench.advance(ofSeconds(1));
        assertThat(peer.takeKinds()).hasSize(4).containsOnly(FrameType.SESSION_LIST);
        assertThat(peer.beingRead).isTrue();
        assertThat(bench.count(Counter.SLOWED_CONTROL)).isEqualTo(2);
    }

    @Test
    void framesThatInflateAreSlowedAndAllDelivered() {
        TestCore bench = new TestCore(Limits.defaults().with(Limit.INFLATE_RATE, 1_000_000));
        TestClient sender = bench.stockPlayer();
        TestClient reader = bench.player();
        bench.session(sender, reader);

        sender.send(times(4, Frames.broadcastBlock(Frames.selfContained(new byte[1_000_000]), 1_000_000)));
        assertThat(reader.take()).hasSize(2);
        bench.advance(ofSeconds(1));
        assertThat(reader.take()).hasSize(1);
        bench.advance(ofSeconds(1));
        assertThat(reader.take()).hasSize(1);

        assertThat(bench.count(Counter.SLOWED_INFLATE)).isEqualTo(3);
        bench.advance(ofSeconds(2));
        assertThat(bench.core.needsTicks()).as("the large workspace is kept").isFalse();
    }

    @Test
    void aFloodTakesItsTurnsBetweenThoseOfOthers() {
        TestCore bench = new TestCore(Limits.defaults());
        TestClient flooder = bench.player();
        TestClient flooded = bench.player();
        TestClient bystander = bench.player();
        bench.session(flooder, flooded);
        bench.session(bystander);
        byte[] flood = times(50_000, Frames.broadcast(new byte[0]));
        byte[] echo = Frames.sendTo(bystander, new byte[1]);

        flooder.sendWithoutFlush(flood, 0, flood.length);
        bystander.sendWithoutFlush(echo, 0, echo.length);
        assertThat(bench.core.flush(bench.now)).isTrue();

        assertThat(bystander.take()).hasSize(1);
        int first = flooded.take().size();
        assertThat(first).isLessThan(10_000);
        assertThat(flooder.beingRead).isFalse();
        bench.settle();
        assertThat(flooded.take()).hasSize(50_000 - first);
        assertThat(flooder.beingRead).isTrue();
    }
}
