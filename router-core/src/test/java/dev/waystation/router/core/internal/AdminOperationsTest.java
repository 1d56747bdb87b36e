package dev.waystation.router.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage.Resume;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdminOperationsTest {
    private final TestCore bench = new TestCore(Limits.defaults());

    @Test
    void aDrainSendsOffWhoeverIsInNoSessionNowOrLater() {
        TestClient owner = bench.stockPlayer();
        TestClient leaver = bench.stockPlayer();
        TestClient last = bench.stockPlayer();
        bench.session(owner, leaver, last);
        List<TestClient> idle = List.of(bench.connect(), bench.player());

        oversight().drain();
        bench.settle();
        assertThat(idle).allMatch(peer -> peer.lastWords().startsWith("router stopping"));
        assertThat(owner.take()).isEmpty();

        leaver.send(new ClientMessage.Leave());
        assertThat(leaver.takeKinds()).containsExactly(FrameType.LEFT_SESSION, FrameType.ERROR);
        owner.send(new ClientMessage.Unregister(0));
        assertThat(owner.takeKinds()).containsExactly(FrameType.MEMBER_LEFT, FrameType.OK, FrameType.ERROR);
        assertThat(last.takeKinds()).containsExactly(FrameType.MEMBER_LEFT, FrameType.SESSION_CLOSED, FrameType.ERROR);

        bench.advance(Duration.ofMinutes(1));
        assertThat(bench.core.isIdle()).isTrue();
    }

    @Test
    void aStockClientIsListedStockClientsSessionsFirst() {
        int others = bench.session(bench.player());
        int stock = bench.session(bench.stockPlayer());

        assertThat(listedTo(bench.stockPlayer())).containsExactly(stock, others);
        assertThat(listedTo(bench.player())).containsExactly(others, stock);
    }

    private static List<Integer> listedTo(TestClient asker) {
        asker.send(new ClientMessage.ListSessions());
        return ((RouterMessage.SessionList) asker.take().get(0).message())
                .sessions().stream().map(SessionInfo::id).toList();
    }

    @Test
    void aDrainHoldsNoSeat() {
        TestClient away = withHeartbeats(bench.connect(), "Ada");
        TestClient present = withHeartbeats(bench.connect(), "Ben");
        hostWithGrace(away);
        hostWithGrace(present);
        away.hangUp();
        assertThat(members()).extracting(SessionStatus.Member::away).containsExactly(true, false);

        oversight().drain();
        assertThat(members()).extracting(SessionStatus.Member::name).containsExactly("Ben");

        present.hangUp();
        assertThat(bench.core.isIdle()).isTrue();
    }

    @Test
    void aDeniedAddressLosesItsSeatEvenWhileAwayAndCannotResume() {
        TestClient ada = withHeartbeats(bench.connectFrom("10.0.0.1"), "Ada");
        SeatHeld seat = hostWithGrace(ada);
        ada.hangUp();
        hostWithGrace(withHeartbeats(bench.connectFrom("10.0.1.1"), "Ben"));

        int closed = oversight().restrict(AddressFilter.of(ranges("10.0.0.0/8"), ranges("10.0.0.0/24")));

        assertThat(closed).isOne();
        assertThat(members()).extracting(SessionStatus.Member::name).containsExactly("Ben");
        TestClient again = bench.connectFrom("10.0.0.1");
        again.send(new Resume(seat.token(), 0, 1));
        assertThat(again.lastWords()).startsWith("access denied");
        assertThat(bench.connectFrom("127.0.0.1").lastWords()).startsWith("access denied");
        assertThat(bench.connectFrom("0.0.0.0").take())
                .as("a balancer, before its header")
                .isEmpty();
        assertThat(bench.count(Counter.CLOSED_DENIED)).isEqualTo(2);
        assertThat(bench.count(Counter.CLOSED_NOT_ALLOWED)).isOne();
    }

    @Test
    void changedLimitsHoldForWhatComesNextAndTurnNobodyOut() {
        TestClient first = bench.connectFrom("10.0.0.1").hello("Ada", 0);
        bench.connectFrom("10.0.0.1").hello("Ben", 0);
        Limits wanted = Limits.defaults().with(Limit.CONNECTIONS_PER_ADDRESS, 1).with(Limit.CONTROL_RATE, 1);

        Limits inForce = oversight().changeLimits(wanted.with(Limit.MEMORY, 1 << 30));
        assertThatThrownBy(() -> oversight().changeLimits(Limits.defaults().with(Limit.CONNECTIONS, 30_000)))
                .hasMessageContaining("memory (256 MiB) cannot hold");

        assertThat(inForce.get(Limit.CONNECTIONS)).isEqualTo(Limits.defaults().get(Limit.CONNECTIONS));
        assertThat(bench.connectFrom("10.0.0.1").lastWords()).contains("1 connections from one address");
        for (int i = 0; i < 5; i++) {
            first.send(new ClientMessage.ListSessions());
        }
        assertThat(first.takeKinds()).containsOnly(FrameType.SESSION_LIST).hasSizeLessThan(3);
    }

    private AdminOperations oversight() {
        return bench.core.admin(bench.now);
    }

    private List<SessionStatus.Member> members() {
        return Arrays.stream(oversight().sessionIds())
                .mapToObj(id -> oversight().describe(id).orElseThrow())
                .flatMap(session -> session.members().stream())
                .toList();
    }

    private static TestClient withHeartbeats(TestClient peer, String name) {
        peer.send(new ClientMessage.Hello(TestCore.text(name), FrameHeader.VERSION, Feature.all()));
        peer.take();
        return peer;
    }

    private static SeatHeld hostWithGrace(TestClient peer) {
        SessionConfig terms = new SessionConfig(
                TestCore.text("Den"), TestCore.BUILD, 4, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY);
        peer.send(new LobbyRequest.Create(terms, PropertySet.EMPTY, null));
        return (SeatHeld) peer.take().stream()
                .filter(frame -> frame.kind != FrameType.PULSE)
                .findFirst()
                .orElseThrow()
                .message();
    }

    private static List<AddressRange> ranges(String... texts) {
        return Stream.of(texts).map(AddressRange::parse).toList();
    }
}
