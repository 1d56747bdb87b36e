package dev.waystation.router.core.internal.session;

import static dev.waystation.router.core.internal.fixture.TestCore.BUILD;
import static dev.waystation.router.core.internal.fixture.TestCore.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The lobby's edges that only the wire reaches. */
class LobbyTest {
    private final TestCore bench = new TestCore(Limits.defaults());

    private static SessionConfig terms(boolean unlisted, PropertySet properties) {
        return new SessionConfig(text("Den"), BUILD, 8, unlisted, false, 0, SecretBytes.EMPTY, properties);
    }

    private static LobbyRequest create(CodeClaim claim) {
        return new LobbyRequest.Create(terms(true, PropertySet.EMPTY), PropertySet.EMPTY, claim);
    }

    private static LobbyRequest enter(InviteCode code) {
        return new LobbyRequest.Enter(0, code, BUILD, SecretBytes.EMPTY, PropertySet.EMPTY);
    }

    private static <T> T ask(TestClient peer, ClientMessage request, Class<T> answer) {
        peer.send(request);
        return answer.cast(peer.take().get(0).message());
    }

    private static int errorFor(TestClient peer, ClientMessage request) {
        return ask(peer, request, RouterMessage.Failure.class).code();
    }

    private static SecretBytes nonceOf(TestClient peer) {
        return ask(peer, new LobbyRequest.AskNonce(), LobbyMessage.Nonce.class).nonce();
    }

    private TestClient from(String address) {
        return bench.connectFrom(address).hello("Ada", Feature.LOBBY.mask() | Feature.NO_LINKED_BLOCKS.mask());
    }

    @Test
    void withoutTheGrantALobbyKindIsAnUnknownKind() {
        for (TestClient peer : List.of(bench.connect(), bench.stockPlayer())) {
            peer.send(new LobbyRequest.AskNonce());
            assertThat(peer.lastWords())
                    .isEqualTo("protocol error: unknown message kind " + FrameType.ASK_NONCE.code());
        }
        assertThat(bench.count(Counter.CLOSED_FRAMING_ERROR)).isEqualTo(2);
    }

    @Test
    void noStockRequestShowsThatAProtectedSessionExists() {
        int id = ask(from("10.0.0.1"), create(null), LobbyMessage.Seated.class)
                .session()
                .info()
                .id();
        TestClient stock = bench.stockPlayer();
        for (Function<Integer, ClientMessage> request : List.<Function<Integer, ClientMessage>>of(
                session -> new ClientMessage.Join(session, text("other")),
                session -> new ClientMessage.SetOpen(session, true),
                ClientMessage.Unregister::new)) {
            assertThat(ask(stock, request.apply(id), RouterMessage.Failure.class))
                    .isEqualTo(ask(stock, request.apply(id + 1), RouterMessage.Failure.class));
        }
    }

    @Test
    void aSignatureIsGoodOnceAndOnlyForWhoeverGotItsNonce() throws Exception {
        TestClient ada = from("10.0.0.1");
        TestClient eve = from("10.0.0.2");
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        LobbyRequest claim = create(CodeClaim.sign(keys, nonceOf(ada)));

        assertThat(errorFor(eve, claim)).isEqualTo(1);
        nonceOf(eve);
        assertThat(errorFor(eve, claim)).isEqualTo(8);
        assertThat(ask(ada, claim, LobbyMessage.Seated.class).code()).isEqualTo(CodeClaim.codeOf(keys.getPublic()));
        ask(ada, new ClientMessage.Leave(), RouterMessage.Left.class);
        assertThat(errorFor(ada, claim)).isEqualTo(1);
    }

    @Test
    void checkingSignaturesSlowsWhoeverAsksForIt() {
        TestClient eve = from("10.0.0.2");
        for (int i = 0; i < 5; i++) {
            nonceOf(eve);
            assertThat(errorFor(
                            eve,
                            create(new CodeClaim(SecretBytes.of(new byte[32]), SecretBytes.of(Frames.noise(64, i))))))
                    .isEqualTo(8);
        }
        assertThat(eve.beingRead).isFalse();
        assertThat(bench.count(Counter.REFUSED_GUESSES)).isEqualTo(5);
    }

    @Test
    void anIpv6NetworkIsOneGuesser() {
        for (int i = 1; i <= 20; i++) {
            assertThat(errorFor(from("2001:db8::" + i), enter(InviteCode.drawn(i))))
                    .isEqualTo(6);
        }
        assertThat(errorFor(from("2001:db8::ffff"), enter(InviteCode.drawn(0)))).isEqualTo(16);
        assertThat(errorFor(from("2001:db8:0:1::1"), enter(InviteCode.drawn(0))))
                .isEqualTo(6);
    }

    @Test
    void theThrottleForgetsTheOldestGuesserWhenItsTableIsFull() throws Exception {
        GuessThrottle throttle = new GuessThrottle(
                new LimitsInForce(Limits.defaults().with(Limit.WRONG_GUESSES, 1)), new LoopState(), new Counters());
        List<InetAddress> guessers = new ArrayList<>();
        for (int i = 0; i <= GuessThrottle.MAX_ORIGINS; i++) {
            guessers.add(
                    InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(i).array()));
        }
        guessers.forEach(throttle::recordMiss);

        assertThatCode(() -> throttle.admit(guessers.get(0))).doesNotThrowAnyException();
        assertThatThrownBy(() -> throttle.admit(guessers.get(1))).hasMessageEndingWith("try again in 60 s");
    }

    @Test
    void aBanThatDoesNotFitRemovesNobody() {
        TestClient ada = from("10.0.0.1");
        InviteCode code = ask(ada, create(null), LobbyMessage.Seated.class).code();
        for (int i = 0; i <= Bans.LIMIT; i++) {
            TestClient eve = from("10.1." + i / 256 + "." + i % 256);
            ask(eve, enter(code), LobbyMessage.Seated.class);
            ada.take();
            ada.send(new LobbyRequest.Ban(eve.id, text("")));
            assertThat(eve.takeKinds())
                    .isEqualTo(i < Bans.LIMIT ? List.of(FrameType.UNSEATED, FrameType.LEFT_SESSION) : List.of());
        }
        assertThat(ada.lastWords()).isEqualTo("a session can ban 256 addresses; lock it instead");
    }

    @Test
    void aPageLooksAtOnlySoManySessionsAndAMatchAtAll() {
        PropertySet rare = PropertySet.of(Map.of("map", "rare"));
        for (int i = 0; i <= SessionRegistry.SESSIONS_PER_SEARCH; i++) {
            PropertySet properties = i == SessionRegistry.SESSIONS_PER_SEARCH ? rare : PropertySet.EMPTY;
            from("127.0.0.1").send(new LobbyRequest.Create(terms(false, properties), PropertySet.EMPTY, null));
        }
        TestClient ada = from("10.0.0.1");
        LobbyRequest.Find find = new LobbyRequest.Find(BUILD, rare, 10, SecretBytes.EMPTY);

        LobbyMessage.Page first = ask(ada, find, LobbyMessage.Page.class);
        assertThat(first.sessions()).isEmpty();
        assertThat(ask(ada, find.from(first.next()), LobbyMessage.Page.class).sessions())
                .hasSize(1);
        assertThat(errorFor(ada, find.from(SecretBytes.of(new byte[3])))).isEqualTo(1);
        LobbyRequest match = new LobbyRequest.QuickMatch(terms(false, rare), PropertySet.EMPTY, false);
        assertThat(ask(ada, match, LobbyMessage.Seated.class).members()).hasSize(2);
    }
}
