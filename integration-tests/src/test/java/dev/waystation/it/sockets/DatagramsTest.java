package dev.waystation.it.sockets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The datagram lane between real clients and a real router. */
class DatagramsTest {
    private static final Multiplayer<String> GAME =
            Multiplayer.game("race/1").messages(Codec.text()).build();
    private static final SessionOptions TRACK = SessionOptions.named("Track");

    @Test
    void membersOnUdpTlsAndWebSocketHearEachOther(@TempDir Path folder) throws Exception {
        RouterConfig config =
                Router.onLoopback().webSocketPort(0).tls(TlsIdentity.selfSigned(folder.resolve("router.pem")));
        try (Router router = config.start();
                Session<String> plain = GAME.host(RouterAddress.of(router.localAddress()), TRACK)) {
            plain.joined().await();
            RouterAddress secure = RouterAddress.of(router.localAddress())
                    .pinned(router.fingerprint().orElseThrow());
            RouterAddress web = RouterAddress.parse(
                    "ws://127.0.0.1:" + router.webSocketPort().orElseThrow());
            try (Session<String> tls = GAME.quickMatch(secure, TRACK);
                    Session<String> ws = GAME.quickMatch(web, TRACK)) {
                exchange(List.of(plain, tls, ws), router, 2);

                assertThat(Stream.of(plain, tls, ws)
                                .map(session -> session.linkQuality().path()))
                        .containsExactly(LinkQuality.Path.UDP, LinkQuality.Path.UDP, LinkQuality.Path.LINK);
            }
        }
    }

    @Test
    void laneStaysOnTheLinkWithoutUdpAndAfterADrain() throws Exception {
        try (Router off = Router.onLoopback().udp(false).start();
                Router draining = Router.onLoopback().start()) {
            assertThat(off.udpPort()).isEmpty();
            for (Router router : List.of(off, draining)) {
                try (Session<String> ada = GAME.host(RouterAddress.of(router.localAddress()), TRACK);
                        Session<String> ben = GAME.join(ada.joined().await())) {
                    exchange(List.of(ada, ben), router, router.equals(off) ? 0 : 2);
                    router.admin().drain();
                    exchange(List.of(ada, ben), router, 0);
                }
            }
            new DatagramSocket(draining.udpPort().orElseThrow(), InetAddress.getLoopbackAddress()).close();
        }
    }

    /** Waits for so many members to be on UDP, and then for a new value of each to reach all the others. */
    private static void exchange(List<Session<String>> sessions, Router router, long onUdp) throws Exception {
        for (Session<String> session : sessions) {
            session.joined().await();
            session.broadcastLatest(1, "warming up");
        }
        await().until(() -> router.counters().get(Counter.UDP_MEMBERS) == onUdp);
        String value = "with " + onUdp + " on UDP";
        sessions.forEach(session -> session.broadcastLatest(1, value));
        for (Session<String> session : sessions) {
            Set<Member> heard = new HashSet<>();
            await().until(() -> {
                session.poll(new SessionListener<>() {
                    @Override
                    public void onMessage(Member from, String message) {
                        if (message.equals(value)) {
                            heard.add(from);
                        }
                    }
                });
                return heard.size() == sessions.size() - 1;
            });
        }
    }
}
