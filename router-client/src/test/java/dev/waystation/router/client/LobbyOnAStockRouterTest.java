package dev.waystation.router.client;

import static dev.waystation.router.client.ScriptedRouter.game;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import java.io.EOFException;
import java.io.IOException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever a stock router lacks is a typed failure, and nothing is sent in its place. */
@Timeout(120)
class LobbyOnAStockRouterTest {
    private static final SessionOptions DEN = SessionOptions.named("Den");

    @AutoClose
    private final ScriptedRouter router = new ScriptedRouter();

    private final Multiplayer<byte[]> net = game().build();

    LobbyOnAStockRouterTest() throws IOException {}

    private void assertLacks(String what, Session<?> session) throws Exception {
        router.greet();
        Reason reason = session.closed().await();
        assertThat(reason.kind()).isEqualTo(Reason.Kind.UNSUPPORTED);
        assertThat(reason.message()).contains("does not support " + what);
        assertThatThrownBy(router::read).isInstanceOf(EOFException.class);
        router.hangUp();
    }

    @Test
    void hostingAndJoiningFailBeforeAnythingIsAsked() throws Exception {
        RouterAddress address = router.address();
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        SessionListing listing = new SessionListing(address, Listing.stock(ScriptedRouter.session("Den")));

        assertLacks("passwords", net.host(address, DEN.password("pw")));
        assertLacks("unlisted sessions", net.host(address, DEN.unlisted()));
        assertLacks("properties", net.host(address, DEN.property("map", "ice")));
        assertLacks("grace", net.host(address, DEN.grace(Duration.ofSeconds(30))));
        assertLacks("changes of owner", net.host(address, DEN.passesOwnership()));
        assertLacks("lasting codes", net.host(address, DEN.lastingCode(keys)));
        assertLacks("quick-match", net.quickMatch(address, DEN));
        assertLacks("invites", net.join(Invite.parse("K7QM-2XWD", address)));
        assertLacks("passwords", net.join(listing, "pw"));
        assertLacks("properties", game().playerProperty("avatar", "fox").build().join(listing));
    }

    @Test
    void aRequestFailsAndLeavesTheSessionOpen() throws Exception {
        Session<byte[]> session = router.seat(game());

        assertThat(List.of(
                        session.ban(2, ""),
                        session.handOver(2),
                        session.setProperties(Map.of("a", "b")),
                        session.setPlayerProperties(Map.of("a", "b"))))
                .extracting(request -> request.failure().orElseThrow().kind())
                .containsOnly(Reason.Kind.UNSUPPORTED);
        assertThat(session.invite()).isEmpty();
        session.lock();
        assertThat(router.read().checkFields()).isEqualTo(FrameType.SET_SESSION_OPEN);
    }

    @Test
    void aFilteredListFails() throws Exception {
        try (RouterConnection connection = net.connect(router.address())) {
            Request<SessionPage> page = connection.sessions(SessionQuery.all());
            router.greet();
            assertThatThrownBy(page::await).hasMessageContaining("does not support filtered and paged lists");
        }
        SessionBrowser browser = net.browse(BrowseOptions.withoutLan()
                .router(router.address())
                .where("map", "ice")
                .timeout(ScriptedRouter.PATIENCE));
        router.hangUp();
        router.greet();
        assertThat(browser.finished().await()).singleElement().asString().contains("does not support properties");
    }

    @Test
    void aNoticeOfAFeatureThatWasNotGrantedIsAnUnknownKind() throws Exception {
        Session<byte[]> session = router.seat(game());
        router.write(new LobbyMessage.OwnerChanged(2).toFrame(1));
        assertThat(session.closed().await().message()).contains("unknown message kind");
    }
}
