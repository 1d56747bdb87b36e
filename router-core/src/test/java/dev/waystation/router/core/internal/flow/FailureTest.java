package dev.waystation.router.core.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.port.Slab;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What goes wrong inside the router costs at most the session that it was serving, and never garbles a stream. */
class FailureTest {
    private static final int KIB = 1024;

    private boolean exhausted;
    private final TestCore bench = new TestCore(Limits.defaults(), size -> {
        if (exhausted) {
            throw new OutOfMemoryError("Direct buffer memory");
        }
        return Slab.Source.HEAP.allocate(size);
    });
    private final TestClient sender = bench.player();
    private final TestClient reader = bench.player();
    private final TestClient bystander = bench.player();

    FailureTest() {
        bench.session(sender, reader);
        bench.session(bystander);
    }

    @Test
    void aFailedAllocationLowersTheBudgetUntilALaterOneSucceeds() {
        exhausted = true;
        reader.stopReading();
        int sent = 0;
        for (; sender.beingRead && bench.count(Counter.CLOSED_OUT_OF_MEMORY) == 0; sent++) {
            sender.send(Frames.broadcast(Frames.noise(1000, sent)));
        }
        assertThat(sent).isBetween(400, 1000);
        assertThat(bench.count(Counter.MEMORY_BYTES)).isLessThanOrEqualTo(512 * KIB);

        exhausted = false;
        bench.advance(Duration.ofMillis(20));
        bench.advance(Duration.ofSeconds(10));
        bystander.send(Frames.sendTo(bystander, new byte[4096 * KIB]));
        assertThat(bystander.only().payload).hasSize(4096 * KIB);
    }

    @Test
    void anExceptionClosesItsSessionWithAReasonAndNoOther() {
        exhausted = true;

        assertThatThrownBy(() -> sender.send(Frames.broadcast(new byte[2048 * KIB])))
                .isInstanceOf(OutOfMemoryError.class);
        bench.settle();

        assertThat(List.of(sender.lastWords(), reader.lastWords()))
                .allMatch(words -> words.contains("the router failed"));
        assertThat(bench.count(Counter.SESSIONS)).isOne();
        bystander.send(Frames.sendTo(bystander, new byte[1]));
        assertThat(bystander.takeKinds()).containsExactly(FrameType.GAME_DATA);
    }

    @Test
    void theBudgetHoldsWhenTheLimitOnConnectionsIsLowered() {
        Limits limits = Limits.defaults().with(Limit.MEMORY, 4096 * KIB);
        TestCore small = new TestCore(limits);
        List<TestClient> senders = Stream.generate(small::player).limit(20).toList();
        senders.forEach(small::session);
        small.core.admin(small.now).changeLimits(limits.with(Limit.CONNECTIONS, 2));

        for (TestClient each : senders) {
            each.stopReading();
            each.send(Frames.sendTo(each, new byte[512 * KIB]));
            assertThat(small.count(Counter.MEMORY_BYTES)).isLessThanOrEqualTo(4096 * KIB);
        }
        assertThat(small.count(Counter.CLOSED_OUT_OF_MEMORY)).isPositive();
    }
}
