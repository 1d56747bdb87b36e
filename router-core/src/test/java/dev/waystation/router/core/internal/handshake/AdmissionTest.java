package dev.waystation.router.core.internal.handshake;

import static dev.waystation.router.core.internal.fixture.TestCore.BUILD;
import static dev.waystation.router.core.internal.fixture.TestCore.text;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.session.NetworkIds;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private static TestCore benchWith(Limit limit, long value) {
        return new TestCore(Limits.defaults().with(limit, value));
    }

    @Test
    void onlyTheFeaturesThatWereOfferedAndAreKnownAreGranted() {
        TestCore bench = new TestCore(Limits.defaults());

        assertThat(welcomeFor(bench, 0)).isEqualTo(new RouterMessage.Welcome(1, text("bench"), 0, 0, 0));
        assertThat(welcomeFor(bench, 0x8000_00FF))
                .isEqualTo(new RouterMessage.Welcome(2, text("bench"), 0x8000_0000, 0, 0));
        int withoutFleet = Feature.all() & ~Feature.FLEET.mask();
        assertThat(welcomeFor(bench, -1))
                .isEqualTo(new RouterMessage.Welcome(3, text("bench"), withoutFleet, Protocol.MAX_PAYLOAD_BYTES, 7));
        assertThat(welcomeFor(bench, Feature.HEARTBEATS.mask() | Feature.RESUME.mask()))
                .as("without what they build on")
                .isEqualTo(new RouterMessage.Welcome(4, text("bench"), 0, 0, 0));
    }

    private static RouterMessage welcomeFor(TestCore bench, int features) {
        TestClient peer = bench.connect();
        peer.send(new ClientMessage.Hello(text("Ada"), 2, features));
        return peer.take().get(0).message();
    }

    @Test
    void helloHasADeadlineButAGreetedClientMayStaySilentForEver() {
        TestCore bench = benchWith(Limit.HELLO_TIMEOUT, 3000);
        TestClient greeted = bench.stockPlayer();
        TestClient silent = bench.connect();

        bench.advance(ofMillis(2999));
        assertThat(silent.take()).isEmpty();
        bench.advance(ofMillis(1));
        assertThat(silent.lastWords()).isEqualTo("protocol error: no valid HELLO came within 3 s");
        assertThat(bench.count(Counter.CLOSED_HELLO_TIMEOUT)).isOne();

        bench.advance(Duration.ofDays(30));
        assertThat(silent.closed).isTrue();
        assertThat(greeted.outputShut || greeted.closed).isFalse();
        assertThat(bench.core.needsTicks()).isFalse();
    }

    @Test
    void beforeHelloAFrameIsSmallWhetherOrNotItIsCompressed() {
        TestCore bench = new TestCore(Limits.defaults());
        TestClient atLimit = bench.connect();
        TestClient announcing = bench.connect();
        TestClient inflating = bench.connect();

        atLimit.send(new ClientMessage.Remove(1, text("x".repeat(Protocol.MAX_REASON_BYTES))));
        announcing.send(Arrays.copyOf(Frames.broadcast(new byte[2000]), 4));
        inflating.send(Frames.broadcastBlock(Frames.selfContained(new byte[1029]), 1029));

        assertThat(atLimit.lastWords()).isEqualTo("say HELLO first");
        assertThat(announcing.outputShut).isTrue();
        assertThat(inflating.lastWords())
                .isEqualTo("protocol error: a message of 1029 bytes is over the limit of 1028 before HELLO");
        assertThat(bench.count(Counter.CLOSED_HELLO_TOO_LARGE)).isEqualTo(2);
    }

    @Test
    void aLargeFrameMayFollowHelloWithoutWaiting() {
        TestClient peer = new TestCore(Limits.defaults()).connect();

        peer.send(Frames.join(
                new ClientMessage.Hello(text(""), 2, 0).toFrame().array(), Frames.broadcast(new byte[5000])));

        assertThat(peer.takeKinds()).containsExactly(FrameType.WELCOME, FrameType.ERROR);
        assertThat(peer.outputShut).isFalse();
    }

    @Test
    void aPayloadOverALoweredLimitClosesItsSenderOpenly() {
        TestCore bench = benchWith(Limit.MAX_PAYLOAD, 4096);
        TestClient peer = bench.player();

        peer.send(Frames.broadcast(new byte[4097]));

        assertThat(peer.lastWords()).isEqualTo("protocol error: a message of 4097 bytes is over the limit of 4096");
        assertThat(bench.count(Counter.CLOSED_TOO_LARGE)).isOne();
    }

    @Test
    void aFullRouterSaysSoAndHasRoomAgainWhenSomeoneGoes() {
        TestCore bench = benchWith(Limit.CONNECTIONS, 1);
        TestClient first = bench.player();

        assertThat(bench.connect().lastWords()).startsWith("router full: ");
        assertThat(bench.count(Counter.CLOSED_ROUTER_FULL)).isOne();
        first.hangUp();
        assertThat(bench.player().id).isPositive();
    }

    @Test
    void refusedConnectionsThatStayCannotPileUp() {
        TestCore bench = benchWith(Limit.CONNECTIONS, 1);
        for (int i = 0; i < 1000; i++) {
            bench.connect();
        }

        assertThat(bench.count(Counter.CONNECTIONS)).isEqualTo(1 + 256);
    }

    @Test
    void anAddressHasAQuotaButLoopbackHasNone() {
        TestCore bench = benchWith(Limit.CONNECTIONS_PER_ADDRESS, 1);
        TestClient first = bench.connectFrom("192.0.2.1");
        for (String address :
                new String[] {"192.0.2.2", "2001:db8::1", "2001:db8:0:1::1", "127.0.0.1", "127.0.0.1", "::1", "::1"}) {
            assertThat(bench.connectFrom(address).outputShut).as(address).isFalse();
        }

        assertThat(bench.connectFrom("192.0.2.1").lastWords()).contains("from one address");
        assertThat(bench.connectFrom("2001:db8::2").lastWords()).contains("from one address");
        assertThat(bench.count(Counter.CLOSED_ADDRESS_FULL)).isEqualTo(2);
        first.hangUp();
        assertThat(bench.connectFrom("192.0.2.1").outputShut).isFalse();
    }

    @Test
    void sessionsAndTheirMembersAreLimited() {
        TestCore bench = new TestCore(Limits.defaults().with(Limit.SESSIONS, 1).with(Limit.SESSION_MEMBERS, 2));
        int session = bench.session(bench.player(), bench.player());
        TestClient late = bench.player();

        late.send(new ClientMessage.Register(text("Den"), text(""), BUILD, 4));
        late.send(new ClientMessage.Join(session, BUILD));

        assertThat(late.take())
                .extracting(frame -> ((RouterMessage.Failure) frame.message()).code())
                .containsExactly(12, 7);
        assertThat(bench.count(Counter.REFUSED_SESSIONS)).isOne();
        assertThat(bench.count(Counter.REFUSED_MEMBERS)).isOne();
    }

    @Test
    void stockNewcomersAreRefusedBeforeHistoriesCrowdOutThosePlaying() {
        TestCore bench = benchWith(Limit.MEMORY, 1 << 20);
        for (int i = 0; i < 8; i++) {
            bench.stockPlayer().send(Frames.broadcast(new byte[65_536]));
        }
        TestClient stock = bench.connect();

        stock.send(new ClientMessage.Hello(text(""), 2, 0));

        assertThat(stock.lastWords()).startsWith("the router has no memory for another player");
        assertThat(bench.count(Counter.REFUSED_HISTORIES)).isOne();
        assertThat(bench.player().id).isPositive();
    }

    @Test
    void aNetworkIdReturnsOnlyAfterAllOthersHaveBeenUsed() {
        NetworkIds ids = new NetworkIds();
        Set<Integer> seen = new HashSet<>();
        for (int i = 0; i < Protocol.MAX_NETWORK_ID; i++) {
            int id = ids.take();
            assertThat(id >= 1 && id <= Protocol.MAX_NETWORK_ID && seen.add(id)).isTrue();
            ids.give(id);
        }

        assertThat(ids.take()).isOne();
    }

    @Test
    void aNameCannotForgeALogLine() {
        TestCore bench = new TestCore(Limits.defaults());

        bench.connect().hello("x\"\nERROR boom", 0);

        assertThat(bench.log).contains("\"x\\\"\\nERROR boom\" #1 at 127.0.0.1:4000 said hello");
    }
}
