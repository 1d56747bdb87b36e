package dev.waystation.router.core.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage.Resume;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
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

/** Heartbeats and resume on the wire, for what our own client would never send. */
class PlayerLinkTest {
    private static final Limits LIMITS =
            Limits.defaults().with(Limit.MAX_PAYLOAD, 30_000).with(Limit.BACKLOG, 256 << 10);
    private static final byte[] KILOBYTE = Frames.broadcast(new byte[1024 - FrameHeader.BYTES]);

    private TestCore bench = new TestCore(LIMITS);
    private final TestClient ada = bench.connect();
    private final TestClient stock = bench.stockPlayer();
    private final SeatHeld seat;

    /** What Ada has been sent, without pulses. */
    private long position;

    PlayerLinkTest() {
        ada.send(new ClientMessage.Hello(
                TestCore.text("Ada"), FrameHeader.VERSION, Feature.all() & ~Feature.SHARED_STATE.mask()));
        assertThat(ada.takeKinds()).containsExactly(FrameType.WELCOME, FrameType.PULSE);
        var terms = new SessionConfig(
                TestCore.text("Den"), TestCore.BUILD, 8, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY);
        ada.send(new LobbyRequest.Create(terms, PropertySet.EMPTY, null));
        List<TestClient.Received> answer = takeCounted(ada);
        seat = (SeatHeld) answer.get(0).message();
        int session =
                ((LobbyMessage.Seated) answer.get(1).message()).session().info().id();
        stock.send(new ClientMessage.Join(session, TestCore.BUILD));
        stock.take();
        takeCounted(ada);
    }

    @Test
    void aFrameStartsOnlyWithCreditAndThenGoesWhole() {
        ada.send(pulse(position, 16_384 + 1));
        for (int i = 0; i < 20; i++) {
            stock.send(KILOBYTE);
        }
        assertThat(takeCounted(ada)).hasSize(17);

        ada.send(pulse(position, 0));
        assertThat(takeCounted(ada)).isEmpty();
        ada.send(pulse(position, 1025));
        assertThat(takeCounted(ada)).hasSize(2);
    }

    @Test
    void aPulseWaitsForTheEndOfTheFrameAndNoLonger() {
        ada.read(100);
        stock.send(Frames.join(KILOBYTE, KILOBYTE));
        ada.send(new FrameHeader().wrap(pulse(position, 1 << 20), 0).flags(1).array());
        ada.readAll();

        assertThat(ada.takeKinds()).containsExactly(FrameType.GAME_DATA, FrameType.PULSE, FrameType.GAME_DATA);
    }

    @Test
    void pulsesAreFoundHoweverTheStreamIsCut() {
        stock.send(KILOBYTE);
        takeCounted(ada);
        byte[] sameSize = Frames.broadcast(new byte[24]);
        byte[] stream = Frames.join(sameSize, pulse(position, 1 << 20), KILOBYTE, pulse(position, 1 << 20), sameSize);

        for (int piece = 1; piece < 70; piece++) {
            for (int at = 0; at < stream.length; at += piece) {
                ada.sendWithoutFlush(stream, at, Math.min(piece, stream.length - at));
            }
            bench.settle();
            assertThat(stock.take()).extracting(frame -> frame.payload.length).containsExactly(24, 986, 24);
        }
    }

    @Test
    void aSenderThatIsHeldBackIsStillReadAndMustKeepToItsCredit() {
        stock.stopReading();
        for (int i = 0; i < 300; i++) {
            ada.send(KILOBYTE);
        }
        assertThat(bench.count(Counter.HELD_BACK)).isOne();
        assertThat(ada.beingRead).isTrue();
        assertThat(bench.count(Counter.CLOSED_FRAMING_ERROR)).isZero();

        for (int i = 0; i < 30; i++) {
            ada.send(KILOBYTE);
        }
        assertThat(ada.lastWords()).contains("without credit");
    }

    @Test
    void aClientThatNeverAcknowledgesIsNotSentMoreThanItsLogCanHold() {
        ada.send(pulse(0, -1));
        for (int i = 0; i < 200; i++) {
            stock.send(KILOBYTE);
        }
        assertThat(takeCounted(ada)).hasSize(128);
    }

    @Test
    void acknowledgingWhatWasNotSentIsAFramingError() {
        ada.send(pulse(position + 1, 0));

        assertThat(ada.lastWords()).contains("outside the log");
        assertThat(stock.takeKinds()).containsExactly(FrameType.MEMBER_LEFT);
    }

    @Test
    void aStockMemberSeesNothingOfAResume() {
        ada.hangUp();
        stock.send(KILOBYTE);
        TestClient again = resume(position, 1);
        again.send(KILOBYTE);

        assertThat(again.takeKinds()).containsExactly(FrameType.PULSE, FrameType.GAME_DATA);
        assertThat(stock.takeKinds()).containsExactly(FrameType.GAME_DATA);
    }

    @Test
    void theOldSocketIsFencedAndItsLateEndChangesNothing() {
        TestClient again = resume(position, 1);
        assertThat(ada.closed).isTrue();

        ada.send(KILOBYTE);
        ada.hangUp();
        stock.send(KILOBYTE);

        assertThat(stock.take()).isEmpty();
        assertThat(takeCounted(again)).hasSize(1);
        assertThat(bench.count(Counter.WENT_AWAY)).isZero();
    }

    @Test
    void anAttemptThatWasHeldUpDoesNotPushOutALaterOne() {
        TestClient later = resume(position, 2);

        assertThat(resume(position, 1).lastWords()).startsWith("no seat: ");
        assertThat(later.closed).isFalse();
    }

    @Test
    void aCountOutsideTheLogOrInsideAFrameIsRefusedOpenlyAndCostsNoSeat() {
        ada.send(pulse(position, 1 << 20));
        long acknowledged = position;
        stock.send(KILOBYTE);
        ada.hangUp();

        for (long count : new long[] {-1, acknowledged - 1, acknowledged + 1, acknowledged + 1025}) {
            assertThat(resume(count, 1).lastWords()).contains("is not the end of a frame in the log");
        }
        assertThat(resume(acknowledged, 1).takeKinds()).containsExactly(FrameType.PULSE, FrameType.GAME_DATA);
    }

    @Test
    void theTicketDoesNotResumeAndNothingMayFollowAResume() {
        TestClient withTicket = bench.connect();
        withTicket.send(new Resume(seat.ticket(), position, 1));
        TestClient hasty = bench.connect();
        hasty.send(Frames.join(new Resume(seat.token(), position, 1).toFrame().array(), KILOBYTE));

        assertThat(withTicket.lastWords()).startsWith("no seat: ");
        assertThat(hasty.lastWords()).contains("only frame");
        assertThat(ada.closed).isFalse();
        assertThat(seat.toString() + new Token(1234567, 1234567)).doesNotContain("1234567");
    }

    @Test
    void aPulseWithoutHeartbeatsIsAnUnknownKind() {
        stock.send(pulse(0, 0));
        assertThat(stock.lastWords()).isEqualTo("protocol error: unknown message kind 256");
    }

    @Test
    void aStockMemberIsRestoredAsDepartedAfterItsLastMessages() throws Exception {
        ada.stopReading();
        stock.send(Frames.broadcast(Frames.noise(20_000, 1)));
        List<byte[]> records = new ArrayList<>();
        assertThat(bench.core.stopAndSave(records::add, bench.now)).isEqualTo(new SaveSummary(1, 1, 30_000));
        bench.settle();
        assertThat(stock.lastWords()).startsWith("router stopping: ");
        assertThat(bench.count(Counter.MEMORY_BYTES)).isZero();

        bench = new TestCore(LIMITS);
        bench.core.restore(records.iterator(), Duration.ZERO, bench.now);
        TestClient again = resume(position, 1);
        again.send(pulse(position, 1 << 20));

        List<TestClient.Received> missed = takeCounted(again);
        assertThat(missed).extracting(frame -> frame.kind).containsExactly(FrameType.GAME_DATA, FrameType.DEPARTED);
        assertThat(missed.get(0).payload).isEqualTo(Frames.noise(20_000, 1));
    }

    @Test
    void aPrivateRouterTellsAStockClientWhy() {
        bench.core.requireAccessKey(new AccessKey("secret"));
        TestClient stranger = bench.connect();
        stranger.send(new ClientMessage.Hello(TestCore.text("Cy"), FrameHeader.VERSION, 0));
        stranger.send(new ClientMessage.ListSessions());

        assertThat(stranger.take())
                .extracting(frame -> ((RouterMessage.Failure) frame.message()).code())
                .containsExactly(8, 2);
    }

    private TestClient resume(long taken, int attempt) {
        TestClient peer = bench.connect();
        peer.send(new Resume(seat.token(), taken, attempt));
        return peer;
    }

    private List<TestClient.Received> takeCounted(TestClient peer) {
        List<TestClient.Received> counted = peer.take().stream()
                .filter(frame -> frame.kind != FrameType.PULSE)
                .toList();
        counted.forEach(frame -> position += frame.header.frameSize());
        return counted;
    }

    private static byte[] pulse(long taken, int window) {
        PayloadWriter out = new PayloadWriter().u64(taken).u32(window);
        return out.bytes(new byte[12]).toFrame(FrameType.PULSE).array();
    }
}
