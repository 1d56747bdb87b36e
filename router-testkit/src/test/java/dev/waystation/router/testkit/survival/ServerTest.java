package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.protocol.internal.crypto.AccountKey;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.TestRouter;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session on a standalone router that is killed and started again. */
class ServerTest {
    private final Party party = new Party();
    private final TestRouter server = party.startServer();

    @Test
    void nothingIsLostThroughOneKillAfterAnother() {
        Gamer[] all = gather(Party.DEN, "ben", "cy");
        for (int kill = 0; kill < 5; kill++) {
            party.play(100);
            assertThat(party.pauseAfter(this::kill, all)).isLessThan(Duration.ofSeconds(1));
        }

        auditOneSession();
        assertThat(server.count(Counter.RECOVERIES)).isEqualTo(1);
        assertThat(server.log()).anyMatch(line -> line.endsWith("in round 5, with 3 of its 3 members"));
    }

    @Test
    void settingsBansAndAccountsCarryOn() throws Exception {
        KeyPair code = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        KeyPair bens = AccountKey.generate();
        KeyPair cys = AccountKey.generate();
        Gamer ada = party.host(
                "ada",
                server,
                Party.DEN
                        .password("pw")
                        .property("map", "ice")
                        .lastingCode(code)
                        .spectators(1));
        Invite invite = ada.invite();
        Gamer ben = party.seat("ben", party.as("ben").account(bens).build().join(invite, "pw"));
        Gamer cy = party.seat("cy", party.as("cy").account(cys).build().join(invite, "pw"));
        ada.session.ban(cy.id(), "").await();
        ada.session.lock().await();
        ada.map.put("gone", "soon").await();
        party.run(5000);
        long version = ada.map.entry("gone").orElseThrow().version();
        ada.map.remove("gone").await();

        party.pauseAfter(this::kill, ada, ben);

        assertThat(ada.invite()).isEqualTo(invite);
        assertThat(refusalOf(party.as("dee").build().join(invite, "pw"))).isEqualTo(Reason.Kind.SESSION_LOCKED);
        assertThat(refusalOf(party.as("dee").build().join(invite, "px"))).isEqualTo(Reason.Kind.WRONG_PASSWORD);
        assertThat(refusalOf(party.as("cy").account(cys).build().join(invite, "pw")))
                .isEqualTo(Reason.Kind.BANNED);
        Gamer eve = party.seat("eve", party.as("eve").build().asSpectator().join(invite, "pw"));
        assertThat(eve.session.properties()).containsEntry("map", "ice");
        assertThat(eve.session.owner().orElseThrow().id()).isEqualTo(ada.id());
        assertThat(eve.session.member(ben.id()).orElseThrow().account())
                .isPresent()
                .isEqualTo(ben.session.self().account());
        assertThat(eve.session.time()).isCloseTo(party.network.elapsed(), Duration.ofMillis(20));
        ada.map.put("gone", "again").await();
        party.run(10);
        assertThat(ada.map.entry("gone").orElseThrow().version()).isGreaterThan(version);
    }

    @Test
    void accountOfAMissingMemberIsNotVouchedForUntilItIsProvedAgain() throws Exception {
        KeyPair keys = AccountKey.generate();
        Gamer[] present = gather(Party.DEN, "ben");
        Gamer cy = party.seat("cy", party.as("cy").account(keys).build().join(present[0].invite()));
        party.run(100);
        cy.crash();
        party.pauseAfter(this::kill, present);

        Gamer dee = party.join("dee", present[0]);
        Gamer again = party.seat("cy", party.as("cy").account(keys).build().join(dee.invite()));

        assertThat(dee.session.member(cy.id()).orElseThrow().account()).isEmpty();
        assertThat(again.id()).isEqualTo(cy.id());
        assertThat(again.session.self().account()).isEqualTo(cy.session.self().account());
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 8})
    void playerWhoseOwnLineIsDownFor20SecondsJustResumes(int size) {
        Party own = new Party();
        TestRouter router = own.startServer();
        Gamer first = own.host("p0", router, Party.DEN);
        IntStream.range(1, size).forEach(player -> own.join("p" + player, first));
        own.play(200);

        first.machine.stall(Duration.ofSeconds(20));
        own.play(200);
        own.run(25_000);

        assertThat(first.interruptions).isEqualTo(1);
        assertThat(own.playing()).hasSize(size);
        assertThat(Audit.check(own)).isEqualTo(1);
        assertThat(router.count(Counter.RECOVERIES)).isZero();
    }

    @Test
    void latestValuesFlowAgain() {
        Gamer[] all = gather(Party.DEN, "ben");
        all[0].session.broadcastLatest(1, "ada:here");
        party.run(1000);
        party.pauseAfter(this::kill, all);
        all[0].session.broadcastLatest(1, "ada:there");
        party.run(2000);

        assertThat(all[1].seen).containsOnlyOnce("ada:here", "ada:there");
        assertThat(all[1].session.linkQuality().path()).isEqualTo(LinkQuality.Path.UDP);
    }

    @Test
    void withAuthorityMessagesStillReachOnlyTheOwner() {
        Gamer[] all = gather(Party.DEN.authority(), "ben", "cy");
        all[0].machine.stall(Duration.ofMillis(100));
        all[1].session.broadcast("ben:secret");
        all[1].session.setPlayerProperties(Map.of("ready", "yes"));
        party.run(50);

        server.machine().cut();
        kill();
        party.run(3000);

        assertThat(all[0].seen).containsOnlyOnce("ben:secret");
        assertThat(all[2].seen).doesNotContain("ben:secret");
    }

    @Test
    void memberWhoComesLateResumesWithNothingLost() {
        Gamer[] all = gather(Party.DEN, "ben", "cy");
        party.play(500);
        party.run(10);
        all[2].machine.stall(Duration.ofSeconds(15));
        party.play(500);

        server.machine().cut();
        party.pauseAfter(this::kill, all[0], all[1]);
        party.play(500);
        party.run(20_000);

        assertThat(party.playing()).hasSize(3);
        auditOneSession();
    }

    @Test
    void memberWhoIsBannedBeforeItComesIsTurnedAway() throws Exception {
        Gamer[] all = gather(Party.DEN, "ben", "cy");
        all[2].machine.stall(Duration.ofSeconds(15));
        server.machine().cut();
        kill();
        party.runUntil(() -> all[0].interruptions > 0 && !all[0].session.isInterrupted());

        all[0].session.ban(all[2].id(), "").await();
        party.runUntil(all[2].session.closed()::isDone);

        assertThat(all[2].session.closed().result().orElseThrow().message()).contains("holds no seat for you");
        assertThat(server.count(Counter.SESSIONS)).isOne();
    }

    @Test
    void memberWhoHasSeenWhatTheOthersNeverWillIsClosedAndCanRejoin() {
        Gamer[] all = gather(Party.DEN, "ben", "cy");
        server.machine().block(all[0].machine);
        server.machine().block(all[1].machine);
        all[2].map.put("mine", "cy:alone");
        party.run(10);
        all[2].machine.stall(Duration.ofSeconds(5));
        server.machine().cut();
        kill();
        server.machine().unblock(all[0].machine);
        server.machine().unblock(all[1].machine);
        party.run(10_000);

        assertThat(all[2].ending().message()).contains("messages were lost; rejoin with your ticket");
        Gamer again = party.seat(
                "cy", party.as("cy").build().rejoin(all[2].session.ticket().orElseThrow()));
        assertThat(again.map.snapshot()).isEmpty();
    }

    @Test
    void withoutAMajorityTheSessionClosesAfterASecondGrace() {
        Gamer[] all = gather(Party.DEN, "ben");
        all[1].crash();
        kill();

        party.run(59_000);
        assertThat(all[0].endings).isEmpty();
        party.run(2000);
        assertThat(all[0].ending().kind()).isEqualTo(Reason.Kind.ROUTER_LOST);
        assertThat(all[0].ending().message()).contains("no successor had a majority of the players");
    }

    @Test
    void restartWithStateNeedsNoMajorityAndKeepsTheSessionAbleToSurvive() {
        Gamer[] all = gather(Party.DEN, "ben", "cy");
        Gamer other = party.host("dee", server, Party.DEN);
        party.pauseAfter(this::kill, all[0], all[1], all[2], other);
        other.session.close();
        Gamer eve = party.join("eve", all[0]);
        party.play(200);

        party.pauseAfter(() -> server.restart(Duration.ofSeconds(3)), all[0], all[1], all[2], eve);
        assertThat(server.count(Counter.RECOVERIES)).isZero();
        party.pauseAfter(this::kill, all[0], all[1], all[2], eve);

        auditOneSession();
    }

    @Test
    void sessionsWhoseIdsClashGoOnSideBySide() {
        Gamer[] first = gather(Party.DEN, "ben");
        party.network.machine("ada").unplug();
        kill();
        party.run(1000);
        Gamer cy = party.host("cy", server, SessionOptions.named("Other"));
        party.network.machine("ada").plugIn();
        party.run(10_000);

        first[1].session.send(first[0].id(), "ben:hello");
        party.run(10);

        assertThat(first[0].seen).contains("ben:hello");
        assertThat(cy.seen).isEmpty();
        assertThat(server.count(Counter.SESSIONS)).isEqualTo(2);
    }

    @Test
    void recoveryNeedsTheAccessKeyAndCountsAgainstTheLimits() {
        Gamer[] all = gather(Party.DEN.grace(Duration.ofSeconds(2)), "ben");
        server.kill();
        TestRouter small = server.machine().startRouter(Limits.defaults().with(Limit.SESSION_MEMBERS, 1));
        party.run(5000);
        assertThat(all[0].ending().message()).contains("the router allows 1 members");

        Gamer cy = party.host("cy", small, Party.DEN.grace(Duration.ofSeconds(2)));
        small.requireAccessKey("a long and random key");
        small.killAndRestart(Duration.ZERO);
        party.run(5000);
        assertThat(cy.ending().message()).contains("needs an access key");
    }

    @Test
    void floodIsHeldBackForASlowReaderAndSurvivesWhole() {
        Gamer[] all = gather(Party.DEN, "ben");
        all[1].machine.bandwidth(2_000_000);
        byte[] noise = new byte[30_000];
        for (int i = 0; i < 300; i++) {
            new Random(i).nextBytes(noise);
            assertThat(all[0].session
                            .broadcast("ada:" + Base64.getEncoder().encodeToString(noise))
                            .accepted())
                    .isTrue();
        }
        party.run(1000);
        assertThat(server.count(Counter.BACKLOG_BYTES)).isBetween(1L << 20, 4L << 20);

        server.machine().cut();
        kill();
        party.runUntil(() -> all[1].seen.size() == 300);

        assertThat(new HashSet<>(all[1].seen)).hasSize(300);
    }

    @Test
    void graceOfZeroIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> party.host("ada", server, Party.DEN.grace(Duration.ZERO)))
                .withMessageContaining("grace of 0");
    }

    private Gamer[] gather(SessionOptions options, String... joiners) {
        Gamer ada = party.host("ada", server, options);
        Stream.of(joiners)
                .forEach(name -> party.seat(name, party.as(name).build().join(ada.invite())));
        party.run(200);
        return party.gamers.toArray(Gamer[]::new);
    }

    private void kill() {
        server.killAndRestart(Duration.ofMillis(300));
    }

    private Reason.Kind refusalOf(Session<String> session) {
        party.runUntil(session.closed()::isDone);
        return session.closed().result().orElseThrow().kind();
    }

    private void auditOneSession() {
        party.run(1000);
        assertThat(Audit.check(party)).isEqualTo(1);
    }
}
