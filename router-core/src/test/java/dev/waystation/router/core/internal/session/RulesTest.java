package dev.waystation.router.core.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The router holds to a session's rules a client that does not keep them by itself. */
class RulesTest {
    private final TestCore bench = new TestCore(Limits.defaults());
    private final TestClient owner = greeted(Feature.all());
    private final int session;

    RulesTest() {
        owner.send(new StateRequest.EntryOptions(new SessionRules(1, true, 20_000, 0, 0), false, false, false));
        SessionConfig config = new SessionConfig(
                TestCore.BUILD, TestCore.BUILD, 8, false, false, 0, SecretBytes.EMPTY, PropertySet.EMPTY);
        owner.send(new LobbyRequest.Create(config, PropertySet.EMPTY, null));
        session = ((LobbyMessage.Seated) owner.take().get(1).message())
                .session()
                .info()
                .id();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 17_000})
    void aMembersMessageReachesOnlyTheOwnerAndASpectatorsNobody(int size) {
        TestClient member = admitted(false);
        TestClient spectator = admitted(true);
        member.take();

        member.send(Frames.sendTo(spectator, new byte[size]));
        spectator.send(Frames.broadcast(new byte[size]));
        member.send(Frames.broadcast(new byte[size]));

        assertThat(errorsOf(member)).containsExactly(9);
        assertThat(errorsOf(spectator)).containsExactly(8);
        assertThat(owner.take())
                .filteredOn(frame -> frame.kind == FrameType.GAME_DATA)
                .singleElement()
                .extracting(frame -> frame.header.target())
                .isEqualTo(owner.id);
    }

    @Test
    void aMessageOverTheSessionsLargestIsRefusedHoweverWellItCompresses() {
        TestClient member = admitted(false);

        owner.send(Frames.broadcastBlock(Frames.selfContained(new byte[20_001]), 20_001));

        assertThat(errorsOf(owner)).containsExactly(1);
        assertThat(member.takeKinds()).doesNotContain(FrameType.GAME_DATA);
    }

    @Test
    void aClientWithoutTheFeatureIsToldWhyItCannotJoinAndIsNotOfferedTheSession() {
        TestClient old = greeted(Feature.all() & ~Feature.SHARED_STATE.mask());
        TestClient stock = bench.stockPlayer();

        old.send(enter());
        stock.send(new ClientMessage.Join(session, TestCore.BUILD));

        assertThat(List.of(old.lastWords(), stock.lastWords())).allMatch(words -> words.contains("your version"));
        stock.send(new ClientMessage.ListSessions());
        assertThat(stock.only().message()).isEqualTo(new RouterMessage.SessionList(List.of()));
    }

    @Test
    void nothingThatFollowsASignInIsHandledBeforeItsCheckHasEndedOnAnotherThread() {
        List<Runnable> worker = new ArrayList<>();
        bench.core.checkAccountsOn(worker::add, task -> task.accept(bench.now));
        bench.core.requireTokens(token -> token);
        TestClient player = greeted(Feature.all());

        player.send(new StateRequest.SignIn(SecretBytes.EMPTY, SecretBytes.of("ada".getBytes(UTF_8))));
        player.send(enter());
        bench.advance(Duration.ofSeconds(1));
        assertThat(owner.take()).isEmpty();
        worker.forEach(Runnable::run);
        bench.settle();

        assertThat(((StateMessage.Applicant) owner.only().message())
                        .details()
                        .account()
                        .text())
                .isEqualTo("user:ada");
    }

    private TestClient greeted(int features) {
        TestClient client = bench.connect();
        client.send(new ClientMessage.Hello(TestCore.BUILD, FrameHeader.VERSION, features));
        client.id = ((RouterMessage.Welcome) client.take().get(0).message()).networkId();
        byte[] credit = new PayloadWriter()
                .u64(0)
                .u32(1 << 20)
                .bytes(new byte[12])
                .toFrame(FrameType.PULSE)
                .array();
        client.send(credit);
        return client;
    }

    private TestClient admitted(boolean spectates) {
        TestClient client = greeted(Feature.all());
        client.send(new StateRequest.EntryOptions(SessionRules.NONE, spectates, false, false));
        client.send(enter());
        owner.send(new StateRequest.Admit(client.id, true, TestCore.BUILD));
        assertThat(client.takeKinds()).endsWith(FrameType.SEATED);
        return client;
    }

    private ClientMessage enter() {
        return new LobbyRequest.Enter(session, null, TestCore.BUILD, SecretBytes.EMPTY, PropertySet.EMPTY);
    }

    private static List<Integer> errorsOf(TestClient client) {
        List<TestClient.Received> frames = client.take();
        assertThat(frames).noneMatch(frame -> frame.kind == FrameType.GAME_DATA);
        return frames.stream()
                .filter(frame -> frame.kind == FrameType.ERROR)
                .map(frame -> ((RouterMessage.Failure) frame.message()).code())
                .toList();
    }
}
