package dev.waystation.it.fleet;

import static dev.waystation.it.support.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.StockClient;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SessionPage;
import dev.waystation.router.client.SessionQuery;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.fleet.PostgresDirectory;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.TlsIdentity;
import dev.waystation.testing.TestSchema;
import dev.waystation.testing.Wiretap;
import java.io.IOException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two routers in this process, a real database, and the client as a game uses it. */
@Tag("ci")
@Timeout(120)
class FleetTest {
    private static final SessionOptions DEN = SessionOptions.named("Den");

    private record Node(Router router, FleetDirectory directory, RouterAddress address) {
        long count(Counter counter) {
            return router.counters().get(counter);
        }
    }

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Multiplayer<String> net = Multiplayer.game("fleet/1")
            .messages(Codec.text())
            .timeout(Patience.DEADLINE)
            .build();
    private Wiretap line;
    private Node a;
    private Node b;

    @BeforeEach
    void startFleet() throws IOException, SQLException {
        line = keep(new Wiretap(keep(new TestSchema()).url()));
        a = start();
        b = start();
        await("both routers to know each other")
                .until(() -> a.directory.countRoutersWithRoom() == 2 && b.directory.countRoutersWithRoom() == 2);
    }

    @AfterEach
    void closeAll() throws Exception {
        if (line != null) {
            line.recover();
        }
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    @Test
    void aListFromAnyRouterHasEverySessionAndLeadsToIt() throws Exception {
        Session<String> dune = seated(net.host(a.address, DEN.property("map", "dune")));
        seated(net.host(a.address, DEN.unlisted()));
        seated(net.host(b.address, DEN.property("map", "ice")));
        seated(Multiplayer.game("other/1").build().host(b.address, DEN.property("map", "dune")));

        awaitListed(b, SessionQuery.all().pageSize(1), 3);
        assertThat(list(a, SessionQuery.all().where("map", "dune"))).hasSize(2);
        List<SessionListing> found = list(b, SessionQuery.all().build("fleet/1").where("map", "dune"));
        assertThat(found).containsExactly(dune.joined().await());
        assertTogether(dune, seated(net.join(found.get(0))));
        assertTogether(dune, seated(net.join(b.address, found.get(0).id())));

        SessionBrowser browser = keep(net.browse(
                BrowseOptions.withoutLan().router(a.address).router(b.address).timeout(Patience.DEADLINE)));
        browser.finished().await();
        assertThat(browser.sessions()).as("each session once").hasSize(2);

        dune.lock().await();
        awaitListed(b, SessionQuery.all(), 2);
        try (StockClient stock = StockClient.greeted(b.router.port())) {
            assertThat(stock.countOpenSessions()).isEqualTo(2);
        }
    }

    @Test
    void aCodeWorksThroughAnyRouterAndAnIdOpensNoUnlistedSession() throws Exception {
        Session<String> host = seated(net.host(a.address, DEN.unlisted().password("open sesame")));

        assertThat(failure(net.join(through(b, host)))).isEqualTo(Reason.Kind.WRONG_PASSWORD);
        assertThat(failure(net.join(b.address, host.joined().await().id()))).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
        Session<String> guest = keep(net.join(through(b, host), "open sesame"));
        guest.setPlayerProperties(Map.of("ready", "yes")).await(); // Asked before the redirect, answered after it.
        assertTogether(host, guest);
        assertThat(guest.invite()).isEqualTo(host.invite());
    }

    @Test
    void newSessionsGoToTheLighterRouter() throws Exception {
        crowd(a);
        assertThat(routerOf(seated(net.host(a.address, DEN)))).isEqualTo(b.address);
        assertThat(routerOf(seated(net.host(b.address, DEN)))).isEqualTo(b.address);
    }

    @Test
    void aHostWhoCannotTrustTheLighterRouterIsServedWhereItAsked() throws Exception {
        crowd(a);
        RouterAddress pinned = a.address.pinned(a.router.fingerprint().orElseThrow());

        assertThat(routerOf(seated(net.host(pinned, DEN)))).isEqualTo(pinned);
        assertThat(a.count(Counter.REDIRECTS)).isOne();
    }

    @Test
    void quickMatchPrefersASessionOnAnyRouter() throws Exception {
        Session<String> onA = seated(net.host(a.address, DEN.property("mode", "one")));
        Session<String> onB = seated(net.host(b.address, DEN.property("mode", "two")));
        awaitListed(a, SessionQuery.all(), 2);

        assertTogether(onA, seated(net.quickMatch(b.address, DEN.property("mode", "one"))));
        assertTogether(onB, seated(net.quickMatch(a.address, DEN.property("mode", "two"))));
    }

    @Test
    void playersWhoAskDifferentRoutersAtOnceFillTheirSessions() throws Exception {
        List<Session<String>> players = IntStream.range(0, 12)
                .mapToObj(player -> keep(net.quickMatch((player % 2 == 0 ? a : b).address, DEN.seats(4))))
                .toList();
        for (Session<String> player : players) {
            player.joined().await();
        }
        assertThat(a.count(Counter.SESSIONS) + b.count(Counter.SESSIONS)).isEqualTo(3);
    }

    @Test
    void aLastingCodeThatIsClaimedOnOneRouterClosesItsSessionOnAnother() throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Session<String> old = seated(net.host(a.address, DEN.lastingCode(keys)));
        Session<String> current = seated(net.host(b.address, DEN.lastingCode(keys)));

        assertThat(old.closed().await().kind()).isEqualTo(Reason.Kind.SESSION_REPLACED);
        assertTogether(current, seated(net.join(Invite.lasting(a.address, keys.getPublic()))));
    }

    @Test
    void aDatabaseThatHangsKeepsNobodyFromLocalSessions() throws Exception {
        Session<String> far = seated(net.host(b.address, DEN));
        awaitListed(a, SessionQuery.all(), 1);
        line.hang();

        Session<String> near = seated(net.host(a.address, DEN.property("mode", "near")));
        assertTogether(near, seated(net.join(near.invite().orElseThrow())));
        assertTogether(near, seated(net.quickMatch(a.address, DEN.property("mode", "near"))));
        assertThat(list(a, SessionQuery.all()))
                .extracting(SessionListing::router)
                .containsExactly(a.address);
        assertThat(keep(net.join(through(a, far))).closed().await().message()).contains("cannot be asked now");
        seated(net.quickMatch(a.address, DEN.property("mode", "new")));

        line.recover();
        awaitListed(b, SessionQuery.all(), 3);
    }

    @Test
    void aRouterThatStopsLeavesTheDirectoryAndTheClientTriesItsNextAddress() throws Exception {
        seated(net.host(a.address, DEN));
        awaitListed(b, SessionQuery.all(), 1);
        a.router.close();
        a.directory.close();

        awaitListed(b, SessionQuery.all(), 0);
        assertThat(routerOf(seated(net.host(a.address.or(b.address), DEN)))).isEqualTo(b.address);
    }

    private Node start() throws IOException {
        RouterAddress address = RouterAddress.of("127.0.0.1", Ports.free());
        FleetDirectory directory = keep(PostgresDirectory.open(line.url(), List.of(address.toString())));
        Router router = keep(Router.onLoopback()
                .port(address.port())
                .tls(TlsIdentity.pem(TlsIdentity.newSelfSignedPem()))
                .directory(directory)
                .start());
        return new Node(router, directory, address);
    }

    private void crowd(Node node) throws Exception {
        Session<String> host = seated(net.host(node.address, DEN.seats(20)));
        for (int guest = 0; guest < 9; guest++) {
            seated(net.join(host.invite().orElseThrow()));
        }
    }

    private <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    private <M> Session<M> seated(Session<M> session) throws Exception {
        keep(session).joined().await();
        return session;
    }

    private Reason.Kind failure(Session<String> session) throws Exception {
        return keep(session).closed().await().kind();
    }

    private List<SessionListing> list(Node node, SessionQuery first) throws Exception {
        List<SessionListing> sessions = new ArrayList<>();
        try (RouterConnection connection = net.connect(node.address)) {
            for (Optional<SessionQuery> query = Optional.of(first); query.isPresent(); ) {
                SessionPage page = connection.sessions(query.get()).await();
                sessions.addAll(page.sessions());
                query = page.next();
            }
        }
        return sessions;
    }

    private void awaitListed(Node node, SessionQuery query, int count) {
        await(count + " sessions in the list").until(() -> list(node, query).size() == count);
    }

    private static Invite through(Node node, Session<String> session) {
        return Invite.parse(session.invite().orElseThrow().code(), node.address);
    }

    private static RouterAddress routerOf(Session<String> session) throws Exception {
        return session.joined().await().router();
    }

    private static void assertTogether(Session<String> host, Session<String> guest) {
        List<String> heard = new ArrayList<>();
        guest.broadcast("hello");
        await("the guest's message").until(() -> {
            host.poll((from, message) -> heard.add(message));
            return heard.contains("hello");
        });
    }
}
