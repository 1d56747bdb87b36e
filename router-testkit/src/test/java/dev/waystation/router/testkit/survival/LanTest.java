package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.core.Counter;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session whose router is in a player's game. */
class LanTest {
    private final Party party = new Party();
    private final Gamer ada = party.hostOnLan("ada", Party.DEN);

    @Test
    void hostWhoQuitsHandsTheGameOverAtOnce() {
        Gamer ben = party.join("ben", ada);
        Gamer cy = party.join("cy", ada);
        String code = ada.invite().code();
        party.play(200);

        assertThat(party.pauseAfter(ada.session::leave, ben, cy)).isLessThan(Duration.ofMillis(300));

        auditOneSession();
        assertThat(cy.roster()).containsExactly("ben", "cy");
        assertThat(cy.session.owner()).isPresent();
        assertThat(cy.session.members()).extracting(Member::runsRouter).containsExactly(true, false);
        assertThat(cy.invite().code()).isEqualTo(code);
        assertThat(cy.invite().router()).isEqualTo(ben.machine.router().address());
    }

    @Test
    void hostWhoQuitsWhileHalfOfTheOthersAreAwayLeavesTheGameToTheRest() {
        Gamer ben = party.join("ben", ada);
        Gamer cy = party.join("cy", ada);
        party.play(200);
        cy.crash();
        party.play(200);

        assertThat(party.pauseAfter(ada.session::leave, ben)).isLessThan(Duration.ofMillis(300));

        auditOneSession();
        assertThat(ben.session.member(cy.id()).orElseThrow().isAway()).isTrue();
    }

    @Test
    void hostsCrashOneAfterAnotherDownToTheLastPlayer() {
        List.of("ben", "cy", "dee", "eve").forEach(name -> party.join(name, ada));
        for (int left = 4; left > 0; left--) {
            party.play(200);
            List<Gamer> playing = party.playing();
            Gamer[] others = playing.subList(1, playing.size()).toArray(Gamer[]::new);

            assertThat(party.pauseAfter(playing.get(0)::crash, others)).isLessThan(Duration.ofMillis(300));

            auditOneSession();
            assertThat(others[0].session.members()).hasSize(left);
        }
    }

    @Test
    void hostWhoCrashesAsSoonAsOnePlayerHasJoinedIsSucceeded() {
        Gamer ben = party.join("ben", ada);

        party.pauseAfter(ada::crash, ben);

        party.run(100);
        assertThat(ben.roster()).containsExactly("ben");
    }

    @Test
    void hostWhoIsUnpluggedIsSucceededSoonAfterTheTimeout() {
        Gamer ben = party.join("ben", ada);
        Gamer cy = party.join("cy", ada);
        party.play(200);

        assertThat(party.pauseAfter(ada.machine::unplug, ben, cy)).isLessThan(Duration.ofSeconds(12));

        ada.crash();
        auditOneSession();
    }

    /** Sent again, the message to the owner would reach the new owner after one that its sender had sent later. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lateMemberIsRefusedOnlyIfANewOwnerWouldSeeAnotherOrder(boolean toOwnerFirst) {
        Gamer ben = party.join("ben", ada);
        Gamer cy = party.join("cy", ada);
        Gamer dee = party.join("dee", ada);
        party.run(1000);
        ada.machine.block(ben.machine);
        ada.machine.block(cy.machine);
        if (toOwnerFirst) {
            cy.session.sendToOwner("cy:first");
        }
        cy.session.send(dee.id(), "cy:second");
        party.runUntil(() -> dee.seen.contains("cy:second"));

        dee.machine.stall(Duration.ofSeconds(20));
        ada.crash();
        party.run(30_000);

        assertThat(ben.session.self().runsRouter()).isTrue();
        assertThat(dee.isPlaying()).isEqualTo(!toOwnerFirst);
    }

    @Test
    void playerWhoseOwnLineIsDownFor20SecondsJustResumes() {
        Gamer ben = party.join("ben", ada);
        party.play(200);

        party.pauseAfter(() -> ben.machine.stall(Duration.ofSeconds(20)), ben);

        auditOneSession();
        assertThat(ben.roster()).containsExactly("ada", "ben");
        assertThat(ben.machine.router().count(Counter.RECOVERIES)).isZero();
    }

    @Test
    void lastPlayerWaitsOutTheGraceForAHostThatHasVanished() {
        Gamer ben = party.join("ben", ada);
        party.play(200);

        assertThat(party.pauseAfter(ada.machine::unplug, ben))
                .isBetween(Duration.ofSeconds(38), Duration.ofSeconds(42));
    }

    @Test
    void standbyRouterIsFoundOnlyOnceItHasTakenOverAndRenumbersJoiners() throws Exception {
        Gamer ben = party.join("ben", ada);
        Gamer cy = party.join("cy", ada);
        party.play(200);
        assertThat(browse())
                .extracting(listing -> listing.router().host())
                .containsExactly(ada.machine.address().getHostAddress());

        party.pauseAfter(ada::crash, ben, cy);
        List<SessionListing> found = browse();
        Gamer dee = party.seat("dee", party.as("dee").build().join(found.get(0)));
        party.play(200);

        assertThat(found).hasSize(1);
        assertThat(dee.id()).isEqualTo(cy.id() + 1);
        auditOneSession();
    }

    @Test
    void ticketFromBeforeTheMoveLeadsToTheSuccessor() {
        Gamer ben = party.join("ben", ada);
        Gamer cy = party.join("cy", ada);
        Gamer dee = party.join("dee", ada);
        party.play(200);
        String ticket = dee.session.ticket().orElseThrow().encode();
        dee.crash();

        party.pauseAfter(ada::crash, ben, cy);
        Gamer again = party.seat("dee", party.as("dee").build().rejoin(Ticket.decode(ticket)));

        assertThat(again.id()).isEqualTo(dee.id());
        assertThat(again.roster()).containsExactly("ben", "cy", "dee");
    }

    @Test
    void withNobodyOnStandbyTheSessionEndsWithItsHost() {
        Gamer ben = party.seat("ben", party.as("ben").build().join(ada.invite()));

        ada.session.leave();
        party.run(1000);

        assertThat(ben.ending().kind()).isEqualTo(Reason.Kind.ROUTER_STOPPED);
        assertThat(ben.session.owner()).isEmpty();
    }

    @Test
    void standbyRouterStopsWhereTheSessionHasNoUseForIt() {
        TestRouter server = party.startServer();
        Gamer ben = party.join("ben", party.host("cy", server, Party.DEN));
        Gamer dee = party.join("dee", party.hostOnLan("eve", SessionOptions.named("Brief")));
        Gamer fay = party.join("fay", ada);
        party.run(100);

        assertThat(Stream.of(ben, dee, fay).map(gamer -> gamer.machine.router().isRunning()))
                .containsExactly(false, false, true);
        fay.session.close();
        assertThat(fay.machine.router().isRunning()).isFalse();
    }

    @Test
    void standbyRouterThatCannotStartFailsTheJoin() {
        party.network.machine("ben").startRouter();

        assertThat(party.join("ben", ada).ending().kind()).isEqualTo(Reason.Kind.CANNOT_HOST);
    }

    private List<SessionListing> browse() throws Exception {
        try (SessionBrowser browser = party.as("visitor").build().browse(BrowseOptions.lan())) {
            browser.finished().await();
            browser.poll(row -> {});
            return browser.sessions();
        }
    }

    private void auditOneSession() {
        party.run(1000);
        assertThat(Audit.check(party)).isEqualTo(1);
    }
}
