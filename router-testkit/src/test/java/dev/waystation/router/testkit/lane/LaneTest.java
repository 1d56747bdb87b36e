package dev.waystation.router.testkit.lane;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.MessageTooLargeException;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaneTest {
    @Test
    void sessionThatDoesNotUseTheLaneSendsNoPacket() throws Exception {
        Race race = new Race();
        race.ada.session.broadcast("hello");
        race.run(5);

        assertThat(race.router.count(Counter.DATAGRAMS_IN)).isZero();
    }

    @Test
    void firstValueDoesNotWaitForUdp() throws Exception {
        Race race = new Race();
        race.ada.session.broadcastLatest(-7, "here");
        race.run(0.061);

        assertThat(race.ben.poll()).containsExactly("here");
    }

    @Test
    void lastValueThatUdpLostIsSettledOnceOnTheLink() throws Exception {
        Race race = new Race().start();
        race.net.machine("server").blockUdp(true, true);
        race.run(0.1);
        race.sending = false;
        race.run(0.6);

        assertThat(race.ben.path()).isEqualTo(LinkQuality.Path.UDP);
        assertThat(race.ben.latest).containsEntry("Ada0", race.frames);
        race.assertLastValuesArrive();
    }

    @Test
    void newcomerGetsLastValuesButNotWhatWasForgottenUnreliableOrForAnother() throws Exception {
        Race race = new Race();
        Session<String> ada = race.ada.session;
        ada.broadcastLatest(1, "old");
        ada.broadcastLatest(1, "new");
        ada.broadcastLatest(2, "gone");
        ada.sendLatest(race.ben.session.self().id(), 1, "private");
        ada.sendUnreliable(race.ben.session.self().id(), "whisper");
        ada.broadcastUnreliable("step");
        race.run(0.1);
        ada.forgetLatest(2);
        race.run(0.1);
        Racer cy = race.join("Cy");
        race.net.settle();

        assertThat(race.ben.poll()).containsExactly("new", "gone", "private", "whisper", "step");
        assertThat(cy.poll()).containsExactly("new");
        assertThat(race.ada.poll()).isEmpty();
    }

    @Test
    void memberWhoRejoinsGetsLastValuesAndItsNewOnesCount() throws Exception {
        Race race = new Race().start();
        race.ben.session.broadcastLatest(0, "0:1");
        race.ben.session.broadcastLatest(0, "0:2");
        race.assertLastValuesArrive();
        Ticket ticket = race.ben.session.ticket().orElseThrow();
        race.bensMachine.crash();

        Racer again = new Racer(race.net, Racer.on(race.bensMachine).rejoin(ticket));
        again.session.broadcastLatest(0, "0:3");
        race.net.settle();

        assertThat(again.poll()).hasSize(3);
        assertThat(race.ada.poll()).containsExactly("0:3");
    }

    @Test
    void unreliableMessagesArriveAtMostOnce() throws Exception {
        Race race = new Race();
        race.adasMachine.loss(0.1).duplication(0.5).reordering(0.5);
        List<String> heard = new ArrayList<>();
        for (int i = 0; i < 1500; i++) {
            race.ada.session.broadcastUnreliable("step " + i);
            race.run(0.01);
            heard.addAll(race.ben.poll());
        }

        assertThat(heard).doesNotHaveDuplicates().hasSizeBetween(1200, 1420);
    }

    @Test
    void boundsAreKeptAndNamed() throws Exception {
        Race race = new Race().start();
        race.assertLastValuesArrive();
        race.polling = false;
        Session<String> ada = race.ada.session;
        for (int key = 0; key < 1024; key++) {
            ada.broadcastLatest(key, "x".repeat(1150));
        }
        assertThatThrownBy(() -> ada.broadcastLatest(0, "x".repeat(1151)))
                .isInstanceOf(MessageTooLargeException.class)
                .hasMessageContaining("at most 1150");
        assertThatIllegalStateException()
                .isThrownBy(() -> ada.broadcastLatest(1024, ""))
                .withMessageContaining("forgetLatest");
        assertThat(ada.sendLatest(0, 1, "")).isEqualTo(SendResult.NO_SUCH_MEMBER);
        ada.forgetLatest(5);
        ada.broadcastLatest(1024, "");
        race.net.settle();
        assertThat(race.ben.poll()).hasSize(1024).contains("");

        assertThat(Stream.generate(() -> ada.broadcastUnreliable("u")).takeWhile(SendResult::accepted))
                .hasSize(512);
        race.net.settle();
        assertThat(race.ben.poll()).hasSize(512);
    }

    @Test
    void sessionHoldsABoundedAmountWhileEachMemberKeepsALittleRoom() throws Exception {
        Race race = new Race(1, Limits.defaults(), Race.TRACK.seats(9));
        for (int member = 0; member < 7; member++) {
            Session<String> hoarder = race.join("hoarder " + member).session;
            for (int key = 0; key < 1024; key++) {
                hoarder.sendLatest(hoarder.self().id(), key, "x".repeat(1150));
            }
        }
        race.net.settle();
        race.ada.session.broadcastLatest(1, "small");
        race.net.settle();

        assertThat(race.router.count(Counter.LANE_DROPPED)).isPositive();
        assertThat(race.router.count(Counter.MEMORY_BYTES)).isBetween(7L << 20, (8L << 20) + 200_000);
        assertThat(race.ben.poll()).containsExactly("small");
    }

    @Test
    void withAuthorityAMembersValuesReachOnlyWhoeverIsTheOwner() throws Exception {
        Race race = new Race(1, Limits.defaults(), Race.TRACK.authority());
        Racer cy = race.join("Cy");
        race.ada.session.broadcastLatest(1, "world");
        race.ben.session.broadcastLatest(1, "input");
        race.net.settle();

        assertThat(race.ben.session.sendLatest(cy.session.self().id(), 1, "")).isEqualTo(SendResult.NOT_ALLOWED);
        assertThat(race.ada.poll()).containsExactly("input");
        assertThat(cy.poll()).containsExactly("world");

        race.ada.session.handOver(cy.session.self().id());
        race.net.settle();
        assertThat(cy.poll()).containsExactly("input");
    }

    @Test
    void spectatorWatchesButCannotSend() throws Exception {
        Race race = new Race(1, Limits.defaults(), Race.TRACK.spectators(1));
        race.ada.session.broadcastLatest(1, "world");
        Racer fan = new Racer(
                race.net, Racer.on(race.net.machine("fan")).asSpectator().join(race.listing));
        race.net.settle();

        assertThat(fan.poll()).containsExactly("world");
        assertThat(fan.session.broadcastLatest(1, "")).isEqualTo(SendResult.NOT_ALLOWED);
        assertThat(fan.session.broadcastUnreliable("")).isEqualTo(SendResult.NOT_ALLOWED);
    }

    @Test
    void routerFreesTheValuesOfThoseWhoLeave() throws Exception {
        Race race = new Race().start();
        race.sending = false;
        race.ada.session.close();
        race.ben.session.close();
        race.net.settle();

        assertThat(race.router.count(Counter.MEMORY_BYTES)).isZero();
        assertThat(race.router.count(Counter.UDP_MEMBERS)).isZero();
        assertThat(race.ada.session.broadcastLatest(1, "")).isEqualTo(SendResult.CLOSED);
    }

    @Test
    void memberWhoIsBannedIsHeardNoMore() throws Exception {
        Race race = new Race().start();
        race.bensMachine.lag(ofMillis(300));
        race.net.every(Race.FRAME, () -> race.ben.session.broadcastUnreliable("noise"));
        race.run(1);
        race.ada.session.ban(race.ben.session.self().id(), "").await();
        assertThat(race.ada.poll()).isNotEmpty();
        long before = race.router.count(Counter.DATAGRAMS_REJECTED);
        race.run(1);

        assertThat(race.ada.poll()).isEmpty();
        assertThat(race.router.count(Counter.DATAGRAMS_REJECTED)).isGreaterThan(before + 10);
    }

    @Test
    void rateLimitsCoverPacketsAndTheLastValuesStillArrive() throws Exception {
        Race race = new Race(1, Limits.defaults().with(Limit.MEMBER_MESSAGE_RATE, 30), Race.TRACK).start();
        race.run(8);

        assertThat(race.router.count(Counter.LANE_VALUES)).isBetween(250L, 345L);
        assertThat(race.router.count(Counter.LANE_DROPPED)).isGreaterThan(1000);
        race.assertLastValuesArrive();
    }

    @Test
    void qualityShowsLossJitterSilenceAndRoundTrips() throws Exception {
        Race race = new Race().start();
        race.net.every(Race.FRAME, race.ben::path);
        race.run(2);
        LinkQuality good = race.ben.session.linkQuality();
        race.bensMachine.loss(0.1).jitter(ofMillis(10));
        race.run(15);
        LinkQuality poor = race.ben.session.linkQuality();
        race.bensMachine.stall(ofSeconds(7));
        race.run(6);
        LinkQuality stalled = race.ben.session.linkQuality();

        assertThat(good.loss()).isZero();
        assertThat(good.jitter()).isLessThan(ofMillis(1));
        assertThat(good.silence()).isLessThan(ofMillis(30));
        assertThat(good.roundTrips())
                .hasSize(2)
                .allSatisfy((id, trip) -> assertThat(trip).isBetween(ofMillis(60), ofMillis(61)));
        assertThat(poor.loss()).isBetween(0.05, 0.25);
        assertThat(poor.jitter()).isBetween(ofMillis(2), ofMillis(10));
        assertThat(stalled.path()).isEqualTo(LinkQuality.Path.LINK);
        assertThat(stalled.silence()).isBetween(ofSeconds(6), ofMillis(6200));
    }

    @Test
    void qualityNeedsNoTrafficOfTheGames() throws Exception {
        Race race = new Race();
        race.net.every(Race.FRAME, race.ben::path);
        race.run(0.1);
        for (int i = 0; i < 50; i++) {
            race.run(0.13);
            assertThat(race.ben.session.linkQuality().silence()).isLessThan(ofMillis(250));
        }
        assertThat(race.ben.session.linkQuality().roundTrips()).hasSize(2);
    }
}
