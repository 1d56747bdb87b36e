package dev.waystation.it.client;

import static dev.waystation.it.client.Table.bytes;
import static dev.waystation.it.client.Table.receive;
import static dev.waystation.it.client.Table.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
@OverEachTransport
class VerbsTest {
    @AutoClose
    private final Table table;

    private final Transport transport;
    private Session<String> ada;
    private Session<String> ben;

    VerbsTest(Transport transport) {
        this.transport = transport;
        this.table = new Table(transport);
    }

    @BeforeEach
    void seatTwo() throws Exception {
        ada = table.host(text("Ada"));
        ben = table.join(text("Ben"), ada);
    }

    private static Reason.Kind refusal(Request<?> request) {
        assertThatThrownBy(request::await).isInstanceOf(RouterException.class);
        return request.failure().orElseThrow().kind();
    }

    private List<String> joinAttempt(Multiplayer.Builder<String> player) throws Exception {
        return Transcript.of(player.build().join(ada.joined().await()));
    }

    @Test
    void eachMessageReachesItsRecipientsInOrder() throws Exception {
        Session<String> cy = table.join(text("Cy"), ada);
        assertThat(cy.members()).containsExactly(ada.self(), ben.self(), cy.self());
        assertThat(cy.members()).extracting(Member::isOwner).containsExactly(true, false, false);
        cy.send(ada.self().id(), "direct");
        cy.send(cy.self().id(), "self");
        cy.broadcast("others");
        cy.broadcastIncludingSelf("");
        assertThat(receive(cy, 2)).containsExactly("self", "");
        cy.close();
        ada.end();

        assertThat(Transcript.of(ada))
                .containsExactly(
                        "joined Den",
                        "+Ben",
                        "+Cy",
                        "Cy: direct",
                        "Cy: others",
                        "Cy: ",
                        "-Cy",
                        "end the session done",
                        "closed SESSION_ENDED");
        assertThat(Transcript.of(ben))
                .containsExactly("joined Den", "+Cy", "Cy: others", "Cy: ", "-Cy", "closed SESSION_ENDED");
        assertThat(ben.members()).containsExactly(ada.self(), ben.self());
        assertThat(ben.broadcast("late")).isEqualTo(SendResult.CLOSED);
        assertThat(refusal(ben.lock())).isEqualTo(Reason.Kind.SESSION_ENDED);
    }

    @Test
    void aRefusedJoinIsOneClosedEvent() throws Exception {
        assertThat(joinAttempt(Multiplayer.game("test/2").messages(Codec.text())))
                .containsExactly("closed BUILD_MISMATCH");
        assertThat(Transcript.of(text("Cy").build().join(table.address(), 0)))
                .containsExactly("closed SESSION_NOT_FOUND");
        ada.lock().await();
        assertThat(joinAttempt(text("Cy"))).containsExactly("closed SESSION_LOCKED");
        ada.unlock().await();
        table.join(text("Cy"), ada);
        assertThat(joinAttempt(text("Di"))).containsExactly("closed SESSION_FULL");
    }

    @Test
    void aRefusedRequestLeavesTheSessionOpen() throws Exception {
        assertThat(List.of(
                        ben.lock(),
                        ben.unlock(),
                        ben.end(),
                        ben.remove(ada.self().id(), ""),
                        ada.remove(ada.self().id(), "")))
                .extracting(VerbsTest::refusal)
                .containsOnly(Reason.Kind.NOT_ALLOWED);
        assertThat(refusal(ada.remove(0x7FFF, ""))).isEqualTo(Reason.Kind.NO_SUCH_MEMBER);
        assertThat(ben.send(0x7FFF, "anyone?")).isEqualTo(SendResult.NO_SUCH_MEMBER);
        ben.broadcast("still here");
        assertThat(receive(ada, 1)).containsExactly("still here");
    }

    @Test
    void aRouterAtItsLimitSaysSo() throws Exception {
        for (Limit limit : List.of(Limit.SESSIONS, Limit.CONNECTIONS)) {
            try (Table small = new Table(
                    transport, Router.onLoopback().limits(Limits.defaults().with(limit, 1)))) {
                small.host(text("Ada"));
                assertThat(Transcript.of(text("Ben").build().host(small.address(), SessionOptions.named("Two"))))
                        .containsExactly("closed ROUTER_FULL");
            }
        }
    }

    @Test
    void theSessionGoesOnWithoutItsOwner() throws Exception {
        ada.close();
        ben.broadcastIncludingSelf("alone");
        assertThat(receive(ben, 1)).containsExactly("alone");
        assertThat(ben.members()).containsExactly(ben.self());
        assertThat(joinAttempt(text("Cy"))).containsExactly("closed SESSION_LOCKED");
    }

    @Test
    void aRemovedPlayerGetsTheReasonEvenInTheMiddleOfSending() throws Exception {
        ben.close();
        byte[] chatter = Table.noise(2000);
        for (int round = 0; round < 20; round++) {
            Session<byte[]> noisy = table.join(bytes("Cy"), ada);
            ada.remove(noisy.self().id(), "round " + round);
            for (int sent = 0;
                    sent < 500 && noisy.send(noisy.self().id(), chatter).accepted(); ) {
                sent++;
            }
            Reason reason = noisy.closed().await();
            assertThat(reason.kind()).isEqualTo(Reason.Kind.REMOVED);
            assertThat(reason.message()).isEqualTo("round " + round);
        }
    }

    @Test
    void anUnreadableMessageIsAnEventAndAStoppedRouterSaysSo() throws Exception {
        Session<byte[]> cy = table.join(bytes("Cy"), ada);
        cy.broadcast(new byte[] {(byte) 0xFF});
        cy.close();
        table.router.close();
        assertThat(Transcript.of(ben))
                .containsSubsequence("+Cy", "Cy is unreadable", "-Cy")
                .endsWith("closed ROUTER_STOPPED");
    }

    @Test
    void aConnectionListsAndPingsWithoutJoining() throws Exception {
        RouterConnection connection = text("Cy").build().connect(table.address());
        assertThat(connection.sessions().await()).containsExactly(ben.joined().await());
        assertThat(connection.connected().await()).isEqualTo(table.router.id());
        assertThat(connection.ping().await()).isPositive();
        ada.lock().await();
        assertThat(connection.sessions().await()).isEmpty();
        connection.close();
        assertThat(connection.closed().await().kind()).isEqualTo(Reason.Kind.LEFT);
    }
}
