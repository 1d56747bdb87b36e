package dev.waystation.router.core.internal.flow;

import static dev.waystation.router.core.internal.fixture.Frames.broadcast;
import static dev.waystation.router.core.internal.fixture.Frames.noise;
import static dev.waystation.router.core.internal.fixture.Frames.sendTo;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.memory.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FlowControlTest {
    private static final int KIB = 1024;
    private static final int MEMORY = 1024 * KIB;

    /** Twelve of them fit in the backlog, and the thirteenth does not. */
    private static final byte[] MESSAGE = noise(20 * KIB, 1);

    private final TestCore bench = new TestCore(Limits.defaults()
            .with(Limit.MEMORY, MEMORY)
            .with(Limit.MAX_PAYLOAD, 120 * KIB)
            .with(Limit.BACKLOG, 256 * KIB)
            .with(Limit.MIN_DRAIN_RATE, 10 * KIB)
            .with(Limit.STALL_TIMEOUT, 5000));
    private final TestClient sender = bench.player();
    private final TestClient slow = bench.player();
    private final TestClient other = bench.player();

    @BeforeEach
    void seatEveryone() {
        bench.session(sender, slow, other);
        slow.stopReading();
    }

    private void broadcastMessages(int count) {
        for (int i = 0; i < count; i++) {
            sender.send(broadcast(MESSAGE));
        }
    }

    @Test
    void aReaderWithinItsBoundDelaysNobodyHoweverLongItTakes() {
        broadcastMessages(12);
        bench.advance(Duration.ofHours(5));

        assertThat(sender.beingRead).isTrue();
        assertThat(other.take()).hasSize(12);
        slow.readAll();
        assertThat(slow.take())
                .hasSize(12)
                .allSatisfy(frame -> assertThat(frame.payload).isEqualTo(MESSAGE));
    }

    @Test
    void atTheBoundOnlyThoseSendingToItAreHeldBackAndNothingIsLost() {
        broadcastMessages(15);
        other.send(sendTo(sender, new byte[1]));

        assertThat(sender.beingRead).isFalse();
        assertThat(other.beingRead).isTrue();
        assertThat(other.take()).hasSize(13);
        assertThat(sender.takeKinds()).containsExactly(FrameType.GAME_DATA);
        assertThat(bench.count(Counter.HELD_BACK)).isOne();

        slow.readAll();
        assertThat(sender.beingRead).isTrue();
        assertThat(slow.take()).hasSize(15);
        assertThat(other.take()).hasSize(2);
    }

    @Test
    void aReaderThatKeepsTheMinimumRateStays() {
        broadcastMessages(13);
        for (int second = 0; second < 60; second++) {
            bench.advance(ofSeconds(1));
            slow.read(11 * KIB);
            broadcastMessages(sender.beingRead ? 1 : 0);
        }

        assertThat(bench.count(Counter.HELD_BACK)).isGreaterThan(20);
        assertThat(bench.count(Counter.CLOSED_TOO_SLOW)).isZero();
    }

    @Test
    void aReaderThatTricklesIsRemoved() {
        broadcastMessages(13);
        for (int second = 0; second < 8; second++) {
            bench.advance(ofSeconds(1));
            slow.read(KIB);
            broadcastMessages(sender.beingRead ? 1 : 0);
        }

        assertThat(bench.count(Counter.CLOSED_TOO_SLOW)).isOne();
    }

    @Test
    void aStalledReaderIsRemovedWhenItsTimeIsUpAndStillGetsWholeFramesAndTheReason() {
        slow.read(30 * KIB);
        broadcastMessages(16);
        other.take();

        bench.advance(ofMillis(4999));
        assertThat(sender.beingRead).isFalse();
        bench.advance(ofMillis(1));
        assertThat(sender.beingRead).isTrue();
        assertThat(other.takeKinds()).containsSubsequence(FrameType.MEMBER_LEFT, FrameType.GAME_DATA);

        slow.read(2L * broadcast(MESSAGE).length - 30 * KIB);
        assertThat(slow.takeKinds()).containsExactly(FrameType.GAME_DATA, FrameType.GAME_DATA);
        slow.readAll();
        assertThat(slow.lastWords())
                .isEqualTo("too slow: over 256 KiB of messages were waiting, and were read at under 10 KiB/s");
        assertThat(slow.outputShut).isTrue();
    }

    @Test
    void aReaderThatStoppedLongAgoIsRemovedWithoutHoldingAnybodyBack() {
        broadcastMessages(1);
        bench.advance(ofSeconds(5));
        broadcastMessages(12);

        assertThat(bench.count(Counter.CLOSED_TOO_SLOW)).isOne();
        assertThat(bench.count(Counter.HELD_BACK)).isZero();
    }

    @Test
    void aRemovedReaderThatNeverReadsIsDroppedAfterTheLinger() {
        broadcastMessages(13);
        bench.advance(ofSeconds(5));

        bench.advance(ofMillis(29_999));
        assertThat(slow.closed).isFalse();
        bench.advance(ofMillis(1));
        assertThat(slow.closed).isTrue();
        assertThat(bench.count(Counter.LINGER_EXPIRED)).isOne();
        assertThat(bench.count(Counter.MEMORY_BYTES)).isZero();
    }

    @Test
    void whatAHeldSenderSentBeforeHangingUpStillArrives() {
        broadcastMessages(15);
        sender.hangUp();
        slow.readAll();

        List<FrameType> kinds = slow.takeKinds();
        assertThat(kinds).hasSize(16).endsWith(FrameType.GAME_DATA, FrameType.MEMBER_LEFT);
    }

    @Test
    void aFrameThatAnnouncesMuchCostsOnlyWhatHasArrived() {
        sender.send(Arrays.copyOf(broadcast(new byte[120 * KIB]), 100));

        assertThat(bench.count(Counter.MEMORY_BYTES)).isEqualTo(Page.BYTES);
    }

    @Test
    void whenTheBudgetIsSpentTheLargestHolderIsClosedAndSmallOnesPlayOn() {
        byte[] large = broadcast(new byte[120 * KIB]);
        TestClient largest = bench.player();
        largest.send(Arrays.copyOf(large, 110 * KIB));
        List<TestClient> parked = new ArrayList<>();
        while (bench.count(Counter.CLOSED_OUT_OF_MEMORY) == 0) {
            parked.add(bench.player());
            parked.get(parked.size() - 1).send(Arrays.copyOf(large, 90 * KIB));
            assertThat(bench.count(Counter.MEMORY_BYTES)).isLessThanOrEqualTo(MEMORY);
        }

        assertThat(largest.lastWords())
                .isEqualTo("router full: its memory is spent, and this connection held the most (112 KiB)");
        assertThat(parked).hasSize(10).noneMatch(peer -> peer.outputShut);
        sender.send(sendTo(other, new byte[10]));
        assertThat(other.takeKinds()).containsExactly(FrameType.GAME_DATA);
    }

    @Test
    void framesThatWereLeftStandingAreClosedBeforeALargerOneThatIsStillArriving() {
        byte[] large = broadcast(new byte[120 * KIB]);
        List<TestClient> parked = new ArrayList<>();
        for (int i = 0; i < 25; i++) {
            parked.add(bench.player());
            parked.get(i).send(Arrays.copyOf(large, 40 * KIB));
        }
        bench.advance(ofSeconds(5));
        slow.readAll();

        sender.send(Arrays.copyOf(large, 100 * KIB));
        sender.send(Arrays.copyOfRange(large, 100 * KIB, large.length));

        assertThat(other.only().payload).hasSize(120 * KIB);
        assertThat(parked.get(0).lastWords()).endsWith("had stopped halfway through a message (40 KiB)");
        assertThat(parked).filteredOn(peer -> peer.outputShut).hasSizeBetween(3, 4);
    }

    @Test
    void smallFramesThatWereLeftStandingAreLeftAloneForLargerOnes() {
        byte[] large = broadcast(new byte[120 * KIB]);
        List<TestClient> small = Stream.generate(bench::player).limit(20).toList();
        small.forEach(client -> client.send(Arrays.copyOf(large, 18 * KIB)));
        bench.advance(ofSeconds(5));

        while (bench.count(Counter.CLOSED_OUT_OF_MEMORY) == 0) {
            bench.player().send(Arrays.copyOf(large, 110 * KIB));
        }

        assertThat(small).noneMatch(client -> client.outputShut);
    }

    @Test
    void removingAReaderWithAFullBacklogHoldsNobodyBackAnyLonger() {
        for (int i = 0; i < 13; i++) {
            other.send(sendTo(slow, MESSAGE));
        }
        assertThat(other.beingRead).isFalse();

        sender.send(new ClientMessage.Remove(slow.id, TestCore.text("too slow for us")));

        assertThat(sender.beingRead).isTrue();
        assertThat(other.beingRead).isTrue();
    }

    @Test
    void aFrameThatTipsTheBudgetIsNotHeldBackByAnotherSession() {
        TestClient stranger = bench.player();
        TestClient friend = bench.player();
        bench.session(stranger, friend);
        // Two members with full backlogs: when the larger is closed, the notice goes to the other.
        other.stopReading();
        broadcastMessages(13);
        other.send(sendTo(slow, MESSAGE));
        while (bench.count(Counter.MEMORY_BYTES) < MEMORY - 24 * KIB) {
            bench.player().send(Arrays.copyOf(broadcast(MESSAGE), 16 * KIB));
        }
        while (bench.count(Counter.MEMORY_BYTES) < MEMORY - 8 * KIB) {
            bench.player().send(Arrays.copyOf(broadcast(MESSAGE), KIB));
        }
        friend.stopReading();
        stranger.send(sendTo(friend, new byte[9 * KIB]));

        assertThat(bench.count(Counter.CLOSED_OUT_OF_MEMORY)).isOne();
        assertThat(stranger.beingRead).isTrue();
    }

    @Test
    void stoppingSendsTheBacklogAndAFarewellButNoDepartures() {
        broadcastMessages(1);
        other.take();

        bench.core.stop(bench.now);
        slow.readAll();

        assertThat(slow.takeKinds()).containsExactly(FrameType.GAME_DATA, FrameType.ERROR);
        assertThat(other.lastWords()).isEqualTo("router stopping: its host or operator closed it");
        assertThat(bench.core.isIdle()).isFalse();
        bench.advance(ofSeconds(2));
        assertThat(bench.core.isIdle()).isTrue();
    }
}
