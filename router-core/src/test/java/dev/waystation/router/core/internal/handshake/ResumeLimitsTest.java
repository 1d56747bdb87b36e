package dev.waystation.router.core.internal.handshake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage.Rejoin;
import dev.waystation.protocol.internal.message.LinkMessage.Resume;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.port.SaveSummary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A new connection or a restart frees a player of no limit, and one player's state cannot spoil the others'. */
class ResumeLimitsTest {
    private static final Limits LIMITS = Limits.defaults()
            .with(Limit.MAX_PAYLOAD, 30_000)
            .with(Limit.BACKLOG, 256 << 10)
            .with(Limit.MIN_DRAIN_RATE, 1024)
            .with(Limit.CONTROL_RATE, 10);
    private static final byte[] KILOBYTE = Frames.broadcast(new byte[1024 - FrameHeader.BYTES]);
    private static final ClientMessage HELLO =
            new ClientMessage.Hello(TestCore.BUILD, FrameHeader.VERSION, Feature.all() & ~Feature.SHARED_STATE.mask());
    private static final ClientMessage CREATE = new LobbyRequest.Create(
            new SessionConfig(
                    TestCore.BUILD, TestCore.BUILD, 8, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY),
            PropertySet.EMPTY,
            null);

    private TestCore bench = new TestCore(LIMITS);
    private final TestClient ada = bench.connect();
    private final SeatHeld seat;
    private final int session;
    private int attempts;

    ResumeLimitsTest() {
        ada.send(HELLO);
        ada.take();
        ada.send(CREATE);
        List<TestClient.Received> answer = ada.take();
        seat = (SeatHeld) answer.get(0).message();
        session =
                ((LobbyMessage.Seated) answer.get(1).message()).session().info().id();
    }

    @Test
    void readingTheSameLogAgainAndAgainIsNotKeepingUp() {
        TestClient sender = bench.stockPlayer();
        sender.send(new ClientMessage.Join(session, TestCore.BUILD));
        for (int i = 0; i < 300; i++) {
            sender.send(KILOBYTE);
        }
        assertThat(sender.beingRead).isFalse();

        for (int second = 0; second < 6; second++) {
            resume();
            bench.advance(Duration.ofSeconds(1));
        }

        assertThat(bench.count(Counter.CLOSED_TOO_SLOW)).isOne();
        assertThat(sender.beingRead).isTrue();
    }

    @Test
    void beingCutAgainAndAgainHoldsNobodyForEver() {
        TestClient sender = bench.stockPlayer();
        sender.send(new ClientMessage.Join(session, TestCore.BUILD));
        for (int i = 0; i < 300; i++) {
            sender.send(KILOBYTE);
        }
        ada.hangUp();

        for (int cut = 0; cut < 3; cut++) {
            bench.advance(Duration.ofSeconds(9));
            assertThat(sender.beingRead).isFalse();
            resume().hangUp();
        }
        bench.advance(Duration.ofMillis(20));

        assertThat(sender.beingRead).isTrue();
        assertThat(resume().lastWords()).startsWith("too slow: ");
    }

    @Test
    void resumingAndRejoiningAreHeldToTheRateOfRequestsAndCostNoSeat() {
        for (int i = 0; i < 20; i++) {
            resume();
        }
        assertThat(bench.count(Counter.RESUMES)).isBetween(1L, 10L);
        assertThat(resume().lastWords()).startsWith("router full: ");
        TestClient rejoining = bench.connect();
        rejoining.send(new Rejoin(seat.ticket(), TestCore.BUILD));
        assertThat(rejoining.lastWords()).startsWith("router full: ");

        bench.advance(Duration.ofSeconds(1));
        assertThat(resume().takeKinds()).startsWith(FrameType.PULSE);
    }

    @Test
    void aLastPulseCountsAlsoWhenItOvertakesTheRequestForASeat() {
        TestClient ben = bench.connect();
        ben.send(HELLO);
        byte[] last = new PayloadWriter()
                .bytes(new byte[24])
                .toFrame(FrameType.PULSE)
                .flags(4)
                .array();

        ben.send(Frames.join(CREATE.toFrame().array(), last));
        ben.hangUp();

        assertThat(bench.count(Counter.AWAY)).isZero();
        assertThat(bench.count(Counter.SESSIONS)).isOne();
    }

    @Test
    void aPlayerWhoHasNotEvenReadItsWelcomeDoesNotSpoilTheSavedState() throws Exception {
        TestClient deaf = bench.connect();
        deaf.stopReading();
        deaf.send(HELLO);
        deaf.send(CREATE);

        assertThat(restart().sessions()).isEqualTo(2);
    }

    @Test
    void creditIsRenewedAsPromptlyAfterARestart() throws Exception {
        restart();
        TestClient again = resume();
        again.take();

        for (int i = 0; i < 16; i++) {
            again.send(KILOBYTE);
        }

        assertThat(again.takeKinds()).containsExactly(FrameType.PULSE);
    }

    private TestClient resume() {
        TestClient peer = bench.connect();
        peer.send(new Resume(seat.token(), 0, ++attempts));
        return peer;
    }

    private SaveSummary restart() throws PayloadException {
        List<byte[]> records = new ArrayList<>();
        bench.core.stopAndSave(records::add, bench.now);
        bench = new TestCore(LIMITS);
        return bench.core.restore(records.iterator(), Duration.ZERO, bench.now);
    }
}
