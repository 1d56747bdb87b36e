package dev.waystation.router.testkit.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.testkit.Machine;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejoinTest {
    /** As format 1 wrote it. Every later version must read it. */
    private static final String SAVED = "waystation-ticket/1 f0e1d2c3b4a596870123456789abcdef games.example:47800";

    private final Table table = new Table();
    private final Machine restarted = table.net.machine("Ben's game, started again");
    private final String saved = table.ben.session.ticket().orElseThrow().encode();

    RejoinTest() throws Exception {}

    @Test
    void aTicketGetsTheSeatAndIdBackAndEveryoneIsTold() throws Exception {
        table.bensMachine.crash();
        table.ada.session.broadcast("missed");
        table.runSeconds(20);

        Guest again = new Guest(rejoin(restarted));
        table.ada.session.broadcast("a snapshot");
        again.session.broadcast("thanks");
        table.runSeconds(1);

        assertThat(again.session.self().id()).isEqualTo(table.ben.session.self().id());
        assertThat(again.session.members()).extracting(member -> member.name()).containsExactly("Ada", "Ben");
        assertThat(again.heard()).containsExactly("a snapshot");
        assertThat(table.ada.heard()).containsExactly("Ben away", "Ben rejoined", "thanks");
    }

    @Test
    void theSameTicketWorksAfterASecondCrashAndARestartOfTheRouter() throws Exception {
        table.bensMachine.crash();
        rejoin(restarted).joined().await();
        restarted.crash();
        table.router.restart(Duration.ofSeconds(1));
        table.runSeconds(2);

        assertThat(new Guest(rejoin(table.net.machine("third")))
                        .session
                        .ticket()
                        .map(Ticket::encode))
                .contains(saved);
    }

    @Test
    void aGameThatHadNotCrashedAfterAllCannotTakeTheSeatBack() throws Exception {
        Guest again = new Guest(rejoin(restarted));
        table.net.settle();

        assertThat(table.ben.heard()).containsExactly("interrupted", "ROUTER_LOST");
        assertThat(again.heard()).isEmpty();
        assertThat(table.ada.heard()).containsExactly("Ben rejoined");
    }

    @Test
    void aNameAloneGetsNothing() throws Exception {
        table.bensMachine.crash();
        Guest namesake = new Guest(Guest.on(restarted).player("Ben").build().join(table.listing));

        assertThat(namesake.session.self().id())
                .isNotEqualTo(table.ben.session.self().id());
        assertThat(namesake.session.members()).hasSize(3);
    }

    @Test
    void aTicketIsWorthlessAfterTheGrace() throws Exception {
        table.bensMachine.crash();
        table.runSeconds(30.2);
        assertThat(rejoin(restarted).closed().await().kind()).isEqualTo(Reason.Kind.SEAT_LOST);
    }

    @Test
    void aTicketIsWorthlessAfterARemoval() throws Exception {
        table.bensMachine.crash();
        table.ada.session.remove(table.ben.session.self().id(), "out").await();
        assertThat(rejoin(restarted).closed().await().kind()).isEqualTo(Reason.Kind.SEAT_LOST);
    }

    @Test
    void anotherBuildIsRefusedAndLeavesTheSeatAsItWas() throws Exception {
        var newer = Multiplayer.game("chat/2").network(restarted.network()).build();

        assertThat(newer.rejoin(Ticket.decode(saved)).closed().await().kind()).isEqualTo(Reason.Kind.BUILD_MISMATCH);
        table.net.settle();
        assertThat(table.ben.heard()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {SAVED, SAVED + "\r\n", "\uFEFF" + SAVED + "\n\n"})
    void aSavedTicketIsReadAsEditorsLeaveIt(String text) {
        Ticket ticket = Ticket.decode(text);

        assertThat(ticket.router()).isEqualTo(RouterAddress.parse("games.example"));
        assertThat(ticket.encode()).isEqualTo(SAVED);
        assertThat(ticket.toString()).doesNotContain("f0e1");
    }

    @Test
    void aSavedTicketKeepsTheSuccessorsOfItsRouter() {
        String text = SAVED + ", 192.168.1.20:47800, [2001:db8::1]:47900";
        Ticket ticket = Ticket.decode(text);

        assertThat(ticket.router())
                .isEqualTo(RouterAddress.parse("games.example")
                        .or(RouterAddress.parse("192.168.1.20"))
                        .or(RouterAddress.parse("[2001:db8::1]:47900")));
        assertThat(Ticket.decode(ticket.encode()).router()).isEqualTo(ticket.router());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Ben", "waystation-ticket/1 f0e1d2c3b4a59687", "waystation-ticket/2 f0e1d2c3 x"})
    void whatIsNoTicketIsRefusedWithoutRepeatingIt(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ticket.decode(text))
                .withMessageContaining("ticket")
                .withMessageNotContaining("f0e1");
    }

    private Session<String> rejoin(Machine machine) {
        return Guest.on(machine).build().rejoin(Ticket.decode(saved));
    }
}
