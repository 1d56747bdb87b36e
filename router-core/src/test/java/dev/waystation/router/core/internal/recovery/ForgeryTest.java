package dev.waystation.router.core.internal.recovery;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.message.SurvivalMessage.Withdraw;
import dev.waystation.protocol.internal.message.SurvivalRequest.ReportPart;
import dev.waystation.protocol.internal.message.SurvivalRequest.Survive;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.recovery.SentFrames;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What a client can and cannot get by telling a router of a session, which the router has no other word of. */
class ForgeryTest {
    private static final Token ID = new Token(1, 2);
    private static final Token OTHER_ID = new Token(3, 4);

    /** What the only member of a session holds. */
    private record Held(TestClient client, Token secret, InviteCode code, Event first, List<StoreEntry> store) {}

    private final TestCore successor = new TestCore(Limits.defaults());

    @Test
    void memberWhoIsAloneIsBelievedOnlyOnceItIsCertain() throws Exception {
        Held held = create(new TestCore(Limits.defaults()), ID, null);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret, false));
        successor.advance(Duration.ofSeconds(5));

        assertThat(answers(visitor)).isEmpty();
        assertThat(codeAfter(recover(successor, held, ID, held.secret, reportOf(held))))
                .isEqualTo(held.code);
    }

    @Test
    void seatNeedsItsSecret() throws Exception {
        Held held = create(new TestCore(Limits.defaults()), ID, null);

        assertThat(recover(successor, held, ID, new Token(5, 6), reportOf(held)))
                .singleElement()
                .isInstanceOf(Withdraw.class);
        assertThat(successor.count(Counter.SESSIONS)).isZero();
    }

    @Test
    void sessionThatLivesHereIsNeitherFormedAgainNorLosesItsCode() throws Exception {
        Held held = create(successor, ID, null);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret, true));

        assertThat(answers(visitor)).isEmpty();
        assertThat(codeAfter(recover(successor, held, OTHER_ID, held.secret, reportOf(held))))
                .isNotEqualTo(held.code);
        assertThat(answers(held.client)).isEmpty();
    }

    @Test
    void lastingCodeReturnsOnlyToTheSessionThatItsKeySignedFor() throws Exception {
        Held held = create(
                new TestCore(Limits.defaults()),
                ID,
                KeyPairGenerator.getInstance("Ed25519").generateKeyPair());

        assertThat(codeAfter(recover(successor, held, OTHER_ID, held.secret, reportOf(held)))
                        .isLasting())
                .isFalse();
        assertThat(codeAfter(recover(successor, held, ID, held.secret, reportOf(held))))
                .isEqualTo(held.code);
    }

    @Test
    void routerThatNeedsTokensNeedsThemOfVisitorsToo() throws Exception {
        Held held = create(new TestCore(Limits.defaults()), ID, null);
        successor.core.requireTokens(token -> token);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret, true));

        assertThat(visitor.lastWords()).contains("needs a token");
        assertThat(successor.count(Counter.REFUSED_RECOVERIES)).isEqualTo(1);
    }

    @Test
    void reportsAreBoundedByTheMemory() throws Exception {
        Held held = create(new TestCore(Limits.defaults()), ID, null);
        TestCore small = new TestCore(Limits.defaults().with(Limit.MEMORY, 64 << 10));

        assertThat(recover(small, held, ID, held.secret, new byte[9000]))
                .singleElement()
                .asString()
                .contains("no memory for the session");
    }

    @Test
    void noDamagedReportBreaksTheRouterOrItsSavedState() throws Exception {
        Held held = create(new TestCore(Limits.defaults()), ID, null);
        byte[] whole = reportOf(held);
        for (int at = 0; at < whole.length; at++) {
            for (int value : new int[] {0, 1, 0x7F, 0xFF}) {
                byte[] damaged = whole.clone();
                damaged[at] = (byte) value;
                recover(successor, held, new Token(at, value), held.secret, damaged);
            }
        }
        assertThat(successor.count(Counter.RECOVERIES)).isPositive().isLessThan(4L * whole.length);
        successor.advance(Duration.ofSeconds(2));
        long sessions = successor.count(Counter.SESSIONS);

        List<byte[]> saved = new ArrayList<>();
        successor.core.stopAndSave(saved::add, successor.now);
        TestCore next = new TestCore(Limits.defaults());
        next.core.restore(saved.iterator(), Duration.ZERO, next.now);

        assertThat(next.count(Counter.SESSIONS)).isEqualTo(sessions);
        next.advance(Duration.ofDays(1));
        next.advance(Duration.ofSeconds(1));
        assertThat(next.count(Counter.SESSIONS)).isZero();
        assertThat(next.core.needsTicks()).isFalse();
    }

    private static TestClient greet(TestCore router) {
        TestClient client = router.connect();
        client.send(new ClientMessage.Hello(TestCore.text("Ada"), FrameHeader.VERSION, Feature.all()));
        client.take();
        return client;
    }

    private static Held create(TestCore router, Token id, @Nullable KeyPair keys) throws Exception {
        TestClient client = greet(router);
        client.send(new LobbyRequest.AskNonce());
        SecretBytes nonce = ((LobbyMessage.Nonce) answers(client).get(0)).nonce();
        client.send(new Survive(id, keys == null ? null : CodeClaim.sign(keys, Survive.challenge(id))));
        SessionConfig config = new SessionConfig(
                TestCore.text("Den"), TestCore.BUILD, 4, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY);
        client.send(
                new LobbyRequest.Create(config, PropertySet.EMPTY, keys == null ? null : CodeClaim.sign(keys, nonce)));
        Map<FrameType, TestClient.Received> frames = new EnumMap<>(FrameType.class);
        client.take().forEach(frame -> frames.put(frame.kind, frame));
        StoreKey key = new StoreKey(TestCore.text("map"), TestCore.text("key"));
        return new Held(
                client,
                Wait.secretOf(
                        ((SeatHeld) requireNonNull(frames.get(FrameType.TICKET)).message()).ticket()),
                ((LobbyMessage.Seated)
                                requireNonNull(frames.get(FrameType.SEATED)).message())
                        .code(),
                Event.read(new PayloadReader(requireNonNull(frames.get(FrameType.EVENT)).payload)),
                List.of(new StoreEntry(key, 1, 1, false, SecretBytes.of(new byte[3]))));
    }

    /** It has sent two broadcasts, and received the second. */
    private static byte[] reportOf(Held held) {
        Event first = held.first;
        long from = requireNonNull(first.positions().get(1));
        byte[] broadcast = new PayloadWriter()
                .u32(7)
                .toFrame(FrameType.SEND_BROADCAST)
                .flags(1)
                .array();
        byte[] sent = new PayloadWriter().bytes(broadcast).bytes(broadcast).toBytes();
        return new Report(
                        1,
                        0,
                        List.of(),
                        first.number(),
                        1000,
                        false,
                        List.of(
                                first,
                                new GameMessage(first.number() + 2, 1, (int) from + sent.length, 1, 4, new byte[4])),
                        new SentFrames(from, List.of(), sent),
                        requireNonNull(first.lineup()),
                        first.records(),
                        held.store)
                .toBytes();
    }

    private static Wait waitOf(Held held, Token id, Token secret, boolean certain) {
        long number = held.first.number();
        return new Wait(
                id,
                1,
                secret,
                0,
                number,
                number,
                0,
                0,
                0,
                certain,
                requireNonNull(held.first.lineup()).quorum());
    }

    /** Returns the answers to the report. */
    private static List<RouterMessage> recover(TestCore router, Held held, Token id, Token secret, byte[] report) {
        TestClient visitor = greet(router);
        visitor.send(waitOf(held, id, secret, true));
        long epoch = ((Propose) answers(visitor).get(0)).epoch();
        visitor.send(new ReportPart(epoch, true, SecretBytes.of(report)));
        List<RouterMessage> answers = answers(visitor);
        visitor.hangUp();
        return answers;
    }

    private static List<RouterMessage> answers(TestClient client) {
        return client.take().stream()
                .filter(frame -> frame.kind != FrameType.PULSE && frame.kind != FrameType.EVENT)
                .map(TestClient.Received::message)
                .toList();
    }

    private static InviteCode codeAfter(List<RouterMessage> answers) {
        return ((SurvivalMessage.Moved) answers.get(0)).code();
    }
}
