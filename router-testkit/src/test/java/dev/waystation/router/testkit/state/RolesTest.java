package dev.waystation.router.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.core.Counter;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RolesTest {
    private final Lan lan = new Lan();

    @Test
    void aSpectatorTakesNoSeatHearsAllAndCanDoNothing() {
        Lan.Seat ada = lan.host("ada", Lan.DEN.seats(2).spectators(1).passesOwnership());
        Lan.Seat sam = watch("sam", ada);
        Lan.Seat ben = lan.join("ben", ada);
        assertThat(watch("tom", ada).ending().kind()).isEqualTo(Reason.Kind.SESSION_FULL);

        ben.session.broadcast("hello");
        assertThat(sam.session.broadcast("boo")).isEqualTo(SendResult.NOT_ALLOWED);
        assertThat(lan.failureOf(sam.map("m").put("k", "v"))).isEqualTo(Reason.Kind.NOT_ALLOWED);
        assertThat(lan.failureOf(ada.session.handOver(sam.id()))).isEqualTo(Reason.Kind.NOT_ALLOWED);
        assertThat(ben.session.members()).extracting(Member::isSpectator).containsExactly(false, true, false);
        assertThat(lan.router.count(Counter.SPECTATORS)).isOne();

        ada.session.leave();
        lan.step();
        ben.session.leave();
        lan.step();
        assertThat(sam.heard).containsExactly("ben: hello", "ben owns");
        assertThat(sam.ending().kind()).isEqualTo(Reason.Kind.SESSION_ENDED);
    }

    @Test
    void aSpectatorEntersAFullAndLockedSessionOnlyIfItAllowsThat() {
        Lan.Seat open = lan.host("ada", Lan.DEN.seats(1).spectators(1));
        open.session.lock();

        assertThat(watch("sam", open).session.self().isSpectator()).isTrue();
        assertThat(watch("tom", lan.host("ben", Lan.DEN)).ending().kind()).isEqualTo(Reason.Kind.NOT_ALLOWED);
    }

    @Test
    void withAuthorityOnlyTheOwnerHearsWritesAndAdmits() {
        Lan.Seat server = lan.host("server", Lan.DEN.authority());
        Lan.Seat ada = lan.join("ada", server);
        Lan.Seat ben = lan.join("ben", server);
        Lan.Seat eve = lan.join("eve", server);
        server.session.broadcast("secret");
        lan.step();
        assertThat(server.session.members()).hasSize(1);
        assertThat(server.applicants).extracting(each -> each.player().name()).containsExactly("ada", "ben", "eve");

        server.applicants.get(0).admit();
        server.applicants.get(1).admit();
        server.applicants.get(2).refuse("not you");
        lan.step();
        ada.session.broadcast("to all");
        ada.session.send(List.of(ben.id()), "to a list");
        ada.session.sendToOwner("to the owner");
        assertThat(ada.session.send(ben.id(), "psst")).isEqualTo(SendResult.NOT_ALLOWED);
        assertThat(lan.failureOf(ada.map("m").put("k", "v"))).isEqualTo(Reason.Kind.NOT_ALLOWED);
        server.session.broadcastExcept(ada.id(), "ada moved");
        lan.step();

        assertThat(eve.ending())
                .extracting(Reason::kind, Reason::message)
                .containsExactly(Reason.Kind.NOT_ADMITTED, "not you");
        assertThat(server.heard).containsExactly("ada: to all", "ada: to the owner");
        assertThat(ben.heard).containsExactly("server: ada moved");
        assertThat(ada.heard).isEmpty();
    }

    @Test
    void anApplicantGoesToTheNextOwnerAndIsForgottenWhenItGivesUp() {
        Lan.Seat server =
                lan.host("server", Lan.DEN.authority().passesOwnership().seats(3));
        Lan.Seat ada = lan.join("ada", server);
        server.applicants.get(0).admit();
        Lan.Seat ben = lan.join("ben", server);
        Lan.Seat cy = lan.join("cy", server);

        server.session.leave();
        lan.step();
        ben.session.leave();
        lan.step();

        assertThat(lan.failureOf(ada.applicants.get(0).admit())).isEqualTo(Reason.Kind.NO_SUCH_MEMBER);
        ada.session.end();
        lan.step();
        assertThat(cy.ending().kind()).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
    }

    @Test
    void ownershipPassesOverAMemberWhoIsAway() {
        Lan.Seat ada = lan.host("ada", Lan.DEN.passesOwnership());
        lan.join("ben", ada);
        Lan.Seat cy = lan.join("cy", ada);
        goAway("ben");

        ada.session.leave();
        lan.step();

        assertThat(cy.heard).containsExactly("cy owns");
    }

    @Test
    void anOwnerWhoIsAwayTooLongKeepsItsSeatAndNotTheSession() {
        Lan.Seat ada = lan.host("ada", Lan.DEN.passesOwnership(Duration.ofSeconds(3)));
        Lan.Seat ben = lan.join("ben", ada);
        goAway("ada");
        lan.run(Duration.ofMillis(2400));
        assertThat(ben.heard).isEmpty();

        lan.run(Duration.ofMillis(200));
        assertThat(ben.heard).containsExactly("ben owns");
        lan.network.machine("ada").plugIn();
        lan.run(Duration.ofSeconds(6));
        assertThat(ada.heard).containsExactly("ben owns");
    }

    @Test
    void aQuickMatchCanBeToldNeverToHost() {
        SessionOptions asGuest = Lan.DEN.neverHosts();
        Lan.Seat early = lan.add(lan.as("ada").build().quickMatch(lan.router.address(), asGuest));
        lan.host("server", Lan.DEN);
        Lan.Seat late = lan.add(lan.as("ben").build().quickMatch(lan.router.address(), asGuest));

        assertThat(early.ending().kind()).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
        assertThat(late.session.members()).hasSize(2);
    }

    @Test
    void theOnlySessionOfAnAddressNeedsNoId() {
        Supplier<Lan.Seat> joiner = () -> lan.add(lan.as("ben").build().join(lan.router.address()));
        assertThat(joiner.get().ending().kind()).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
        lan.host("ada", Lan.DEN);
        lan.host("eve", Lan.DEN.unlisted());
        assertThat(joiner.get().session.owner().orElseThrow().name()).isEqualTo("ada");
        lan.host("cy", Lan.DEN);
        assertThat(joiner.get().ending().message()).contains("several sessions");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100_000})
    void aMessageToAListCrossesTheSendersLinkOnceAndItsListOutlastsARestart(int digits) {
        Lan.Seat ada = lan.host("ada", Lan.DEN);
        List<Lan.Seat> others =
                Stream.of("ben", "cy", "di").map(name -> lan.join(name, ada)).toList();
        List<Integer> two = List.of(others.get(2).id(), others.get(0).id(), 999);
        String message = new BigInteger(4 * digits, new Random(1)).toString(16);

        ada.session.send(two, message);
        lan.step();
        assertThat(lan.router.count(Counter.MESSAGES)).isOne();
        lan.router.restart(Duration.ZERO);
        ada.session.send(two, message);
        lan.run(Duration.ofSeconds(2));

        assertThat(others).extracting(other -> other.heard.size()).containsExactly(2, 0, 2);
        assertThat(others.get(0).heard).containsOnly("ada: " + message);
    }

    @Test
    void aSessionBoundsItsMessagesAndHowFarAMemberMayLag() {
        Lan.Seat ada = lan.host("ada", Lan.DEN.maxMessageBytes(1000).maxLagBytes(256 * 1024));
        Lan.Seat ben = lan.join("ben", ada);
        lan.network.machine("cy").bandwidth(100_000).socketBuffer(16_000);
        Lan.Seat cy = lan.join("cy", ada);
        assertThatThrownBy(() -> ben.session.broadcast("x".repeat(1001))).hasMessageContaining("this session allows");

        for (int i = 0; i < 1000; i++) {
            ada.session.broadcast("x".repeat(1000));
            lan.run(Duration.ofMillis(1));
        }
        lan.step();

        assertThat(ben.heard).hasSize(1000);
        assertThat(cy.ending().kind()).isEqualTo(Reason.Kind.TOO_SLOW);
        assertThat(lan.router.count(Counter.HELD_BACK)).isZero();
    }

    @Test
    void aStoreThatIsLargerThanTheLagCanBeJoinedAndDisowned() {
        Lan.Seat ada = lan.host("ada", Lan.DEN.maxLagBytes(256 * 1024));
        Lan.Seat ben = lan.join("ben", ada);
        for (int i = 0; i < 10; i++) {
            ben.map("m").putOwned("k" + i, "x".repeat(60_000), SharedMap.WhenOwnerLeaves.FREE);
            lan.step();
        }

        Lan.Seat cy = lan.join("cy", ada);
        ben.session.leave();
        lan.step();

        assertThat(cy.map("m").snapshot()).hasSize(10);
        assertThat(List.of(ada, cy)).allMatch(seat -> seat.session.members().size() == 2);
    }

    @Test
    void aFloodDoesNotRemoveAServerFromASessionThatBoundsLag() {
        lan.network.machine("server").bandwidth(500_000);
        Lan.Seat server = lan.host("server", Lan.DEN.authority().maxLagBytes(256 * 1024));
        Lan.Seat eve = lan.join("eve", server);
        server.applicants.get(0).admit();
        lan.step();

        for (int i = 0; i < 1000; i++) {
            eve.session.sendToOwner("x".repeat(1000));
        }
        lan.run(Duration.ofSeconds(5));

        assertThat(server.heard).hasSize(1000);
    }

    @Test
    void aRejoinForgetsTheListOfRecipients() {
        Lan.Seat ada = lan.host("ada", Lan.DEN);
        Lan.Seat ben = lan.join("ben", ada);
        ben.session.send(List.of(ada.id()), "for ada");
        lan.step();
        lan.network.machine("ben").crash();

        lan.add(lan.as("ben").build().rejoin(ben.session.ticket().orElseThrow()))
                .session
                .send(List.of(), "for nobody");
        lan.step();

        assertThat(ada.heard).containsExactly("ben: for ada", "ben rejoined");
    }

    private Lan.Seat watch(String name, Lan.Seat host) {
        return lan.add(lan.as(name).build().asSpectator().join(host.invite()));
    }

    private void goAway(String name) {
        lan.network.machine(name).cut();
        lan.network.machine(name).unplug();
        lan.step();
    }
}
