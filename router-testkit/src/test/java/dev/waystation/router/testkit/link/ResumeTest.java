package dev.waystation.router.testkit.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.SendResult;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ResumeTest {
    @Test
    void aCutLosesNothingInEitherDirection() throws Exception {
        Table table = new Table();
        int id = table.ben.session.self().id();
        table.ada.session.broadcast("on its way to Ben");
        table.ben.session.broadcast("on its way to Ada");
        table.runSeconds(0.02);

        table.bensMachine.cut();
        table.runSeconds(0.001);
        assertThat(table.ben.session.isInterrupted()).isTrue();
        assertThat(table.ben.session.broadcast("sent while down")).isEqualTo(SendResult.ACCEPTED);
        table.net.settle();

        assertThat(table.ben.heard()).containsExactly("interrupted", "resumed", "on its way to Ben");
        assertThat(table.ada.heard()).containsExactly("Ben away", "Ben back", "on its way to Ada", "sent while down");
        assertThat(table.ben.session.self().id()).isEqualTo(id);
        assertThat(table.ben.session.isInterrupted()).isFalse();
    }

    @Test
    void whatArrivedAndWasNotAcknowledgedIsNotDoubled() throws Exception {
        Table table = new Table();
        table.ben.session.broadcastIncludingSelf("once");
        table.net.runUntil(() -> table.ben.heard().contains("once"));

        table.bensMachine.cut();
        table.net.settle();

        assertThat(table.ben.heard()).containsExactly("interrupted", "resumed");
        assertThat(table.ada.heard()).containsExactly("once", "Ben away", "Ben back");
    }

    @Test
    void theSeatIsHeldUntilTheGraceRunsOut() throws Exception {
        Table table = new Table();
        table.bensMachine.cut();
        table.bensMachine.unplug();

        table.runSeconds(29.9);
        assertThat(table.ada.heard()).containsExactly("Ben away");
        assertThat(table.ben.heard()).containsExactly("interrupted");

        table.runSeconds(0.2);
        assertThat(table.ada.heard()).containsExactly("Ben TIMED_OUT");
        assertThat(table.ben.heard()).containsExactly("ROUTER_LOST");
        assertThat(table.ben.closed.message()).endsWith("could not get back within 30 s");
        assertThat(table.router.count(Counter.AWAY)).isZero();
    }

    @Test
    void aRequestOutlivesAnOutageLongerThanItsTimeout() throws Exception {
        Table table = new Table();
        table.adasMachine.cut();
        table.adasMachine.stall(Duration.ofSeconds(25));

        table.ada.session.lock().await();

        assertThat(table.router.count(Counter.RESUMES)).isOne();
    }

    @Test
    void withNoGraceACutIsFinal() throws Exception {
        Table table = new Table(Limits.defaults(), Table.DEN.grace(Duration.ZERO));
        assertThat(table.ben.session.ticket()).isEmpty();

        table.bensMachine.cut();
        table.runSeconds(0.1);

        assertThat(table.ada.heard()).containsExactly("Ben LOST");
        assertThat(table.ben.heard()).containsExactly("ROUTER_LOST");
    }

    @Test
    void leavingAndBeingRemovedHoldNoSeat() throws Exception {
        Table table = new Table();
        table.ada.session.remove(table.ben.session.self().id(), "out");
        table.runSeconds(0.5);
        table.ada.session.leave();
        table.runSeconds(0.5);

        assertThat(table.ben.heard()).containsExactly("REMOVED");
        assertThat(table.ada.heard()).containsExactly("Ben REMOVED", "LEFT");
        assertThat(table.router.count(Counter.WENT_AWAY)).isZero();
        assertThat(table.router.count(Counter.CONNECTIONS)).isZero();
        assertThat(table.router.count(Counter.MEMORY_BYTES)).isZero();
    }

    @Test
    void leavingWhileTheLinkIsDownIsImmediateAndSaysWhatIsUnsure() throws Exception {
        Table table = new Table();
        table.bensMachine.cut();
        table.runSeconds(0.001);

        table.ben.session.leave();
        table.runSeconds(0.001);

        assertThat(table.ben.heard()).containsExactly("interrupted", "ROUTER_LOST");
        assertThat(table.ben.closed.message()).contains("may not have arrived");
        table.net.settle();
        assertThat(table.router.count(Counter.RESUMES)).isZero();
    }

    @Test
    void someoneWhoWasAwayWhenTheSessionEndedStillGetsItsLastMessages() throws Exception {
        Table table = new Table();
        table.bensMachine.cut();
        table.bensMachine.stall(Duration.ofSeconds(3));

        table.ada.session.broadcast("checkmate");
        table.ada.session.end().await();
        table.net.settle();

        assertThat(table.ben.heard()).containsExactly("interrupted", "resumed", "checkmate", "SESSION_ENDED");
        assertThat(table.router.count(Counter.MEMORY_BYTES)).isZero();
    }

    @Test
    void anAwayMemberHoldsNobodyBackAndLosesItsSeatWhenItsLogOverflows() throws Exception {
        Limits small = Limits.defaults().with(Limit.MAX_PAYLOAD, 4096).with(Limit.BACKLOG, 64 << 10);
        Table table = new Table(small, Table.DEN);
        table.bensMachine.cut();
        table.bensMachine.stall(Duration.ofSeconds(3));

        for (int i = 0; i < 100; i++) {
            table.ada.session.broadcast("k".repeat(1000));
        }
        table.net.settle();

        assertThat(table.ada.heard()).containsExactly("Ben away", "Ben TOO_SLOW");
        assertThat(table.router.count(Counter.HELD_BACK)).isZero();
        assertThat(table.ben.heard()).containsExactly("interrupted", "TOO_SLOW");
        assertThat(table.ben.closed.message()).contains("over 64 KiB of messages came while you were away");
    }

    @Test
    void aFullRouterStillLetsItsOwnPlayersBack() throws Exception {
        Table table = new Table(Limits.defaults().with(Limit.CONNECTIONS, 2), Table.DEN);
        table.bensMachine.cut();
        table.bensMachine.stall(Duration.ofSeconds(1));

        var stranger = Guest.on(table.net.machine("Cy")).build().join(table.listing);
        table.net.settle();

        assertThat(stranger.closed().await().message()).startsWith("router full: ");
        assertThat(table.ben.heard()).containsExactly("interrupted", "resumed");
    }

    @Test
    void aRestartLosesNothingAndIsNoNewsAboutTheOthers() throws Exception {
        Table table = new Table();
        String shared = "a large body, held once: " + new BigInteger(200_000, new Random(1));
        table.ada.session.broadcastIncludingSelf(shared);
        table.ben.session.broadcast("from Ben");
        table.runSeconds(0.031);

        table.router.restart(Duration.ofSeconds(2));
        table.net.settle();

        assertThat(table.ben.heard()).containsExactlyInAnyOrder("interrupted", "resumed", shared);
        assertThat(table.ada.heard()).containsExactlyInAnyOrder("interrupted", "resumed", shared, "from Ben");
        Guest cy = new Guest(Guest.on(table.net.machine("Cy"))
                .build()
                .join(table.ada.session.invite().orElseThrow()));
        assertThat(cy.session.members()).extracting(member -> member.id()).containsExactly(1, 2, 3);
    }

    @Test
    void afterARestartAClientTriesForOneSecondPastItsGrace() throws Exception {
        Table table = new Table();
        table.router.restart(Duration.ofSeconds(3));
        table.runSeconds(0.1);
        table.bensMachine.unplug();

        table.runSeconds(30.5);
        assertThat(table.ben.heard()).containsExactly("interrupted");
        table.runSeconds(0.6);
        assertThat(table.ben.heard()).containsExactly("ROUTER_LOST");
    }

    @Test
    void someoneWhoDoesNotReturnAfterARestartIsAwayAndThenGone() throws Exception {
        Table table = new Table();
        table.bensMachine.unplug();
        table.router.restart(Duration.ofSeconds(1));

        table.runSeconds(12);
        assertThat(table.ada.heard()).containsExactly("interrupted", "resumed", "Ben away");
        table.runSeconds(20);
        assertThat(table.ada.heard()).containsExactly("Ben TIMED_OUT");
    }

    @Test
    void aRouterThatDiedIsLostAsSoonAsItsSuccessorSaysSo() throws Exception {
        Table table = new Table();
        table.router.kill();
        table.runSeconds(1);
        table.router.machine().startRouter();
        table.runSeconds(1);

        assertThat(table.ben.heard()).containsExactly("interrupted", "ROUTER_LOST");
    }
}
