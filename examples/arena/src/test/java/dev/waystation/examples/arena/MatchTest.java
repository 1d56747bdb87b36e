package dev.waystation.examples.arena;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.arena.rules.Claim;
import dev.waystation.examples.arena.rules.Controls;
import dev.waystation.examples.arena.rules.Match;
import dev.waystation.examples.arena.rules.Pilot;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.examples.arena.rules.Ship;
import dev.waystation.examples.arena.rules.World;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whole games on the test kit, over bad lines and with no window. */
class MatchTest {
    private static final Duration FRAME = ofMillis(40);

    private final TestNetwork lan = TestNetwork.seeded(7);
    private Player ada;
    private SessionListing game;

    @BeforeEach
    void host() throws Exception {
        Session<Netcode.Move> session =
                on("Ada").host(lan.machine("server").startRouter().address(), Player.options());
        game = session.joined().await();
        ada = new Player(session);
    }

    @Test
    void botsALateJoinerAndASpectatorAgreeOnTheResultAndPlayAgain() throws Exception {
        Player ben = join(on("Ben"));
        List<Player> all = new ArrayList<>(List.of(ada, ben));
        lan.every(FRAME, () -> all.forEach(Player::playAsBot));
        lan.run(ofSeconds(40));
        Player late = join(on("Late"));
        Player fan = join(on("Fan").asSpectator());
        all.addAll(List.of(late, fan));
        assertThat(late.look().score(idOf(ada))).isPositive();

        lan.run(ofSeconds((long) ada.look().match().secondsLeft(ada.look().now()) - 1));
        all.clear();
        lan.run(ofSeconds(3));

        World end = fan.look();
        assertThat(end.match().isOver(end.now())).isTrue();
        assertThat(end.pilots()).map(Pilot::name).containsExactly("Ada", "Ben", "Late");
        for (Player player : List.of(ada, ben, late)) {
            assertThat(player.look().claims()).isEqualTo(end.claims());
            assertThat(end.score(idOf(player))).isGreaterThan(10);
        }

        ada.session.close();
        all.addAll(List.of(ben, late));
        lan.run(ofSeconds(2));
        assertThat(fan.look().match().number()).isEqualTo(2);
        assertThat(fan.look().score(idOf(ben))).isZero();
        lan.run(ofSeconds(20));
        assertThat(fan.look().score(idOf(ben))).isPositive();
    }

    @Test
    void aMatchGoesOnWithItsScoresWhenItsHostVanishes() throws Exception {
        Session<Netcode.Move> hosted = on("Host").host(lan.machine("Host").embeddedRouter(), Player.options());
        game = hosted.joined().await();
        Player ben = join(on("Ben"));
        Player cy = join(on("Cy"));
        List<Player> all = new ArrayList<>(List.of(new Player(hosted), ben, cy));
        lan.every(FRAME, () -> all.forEach(Player::playAsBot));
        lan.run(ofSeconds(25));
        World before = cy.look();

        all.remove(0);
        lan.machine("Host").unplug();
        lan.run(ofSeconds(40));
        all.clear();
        lan.run(ofSeconds(2));

        World after = cy.look();
        assertThat(after.pilots()).map(Pilot::name).containsExactly("Ben", "Cy");
        assertThat(after.match()).isEqualTo(before.match());
        assertThat(after.score(idOf(ben))).isGreaterThan(before.score(idOf(ben)));
        assertThat(after.claims()).isEqualTo(ben.look().claims());
    }

    @Test
    void aMatchStartsOnlyWhenTwoOrMoreAreAllReady() throws Exception {
        lan.every(FRAME, ada::playAsBot);
        lan.run(ofSeconds(2));
        Player ben = join(on("Ben"));
        lan.run(ofSeconds(2));
        assertThat(ben.look().match()).isEqualTo(Match.NONE);
        assertThat(ben.look().pilots()).map(Pilot::ready).containsExactly(true, false);

        lan.every(FRAME, ben::playAsBot);
        lan.run(ofSeconds(2));
        assertThat(ben.look().match().number()).isOne();
        assertThat(ben.look().match()).isEqualTo(ada.look().match());
        assertThat(ben.look().pilots()).noneMatch(Pilot::ready);
    }

    @Test
    void ofTwoWhoReachForAGemOnlyTheFirstEverHoldsIt() throws Exception {
        Player ben = join(on("Ben"));
        Netcode first = new Netcode(ada.session);
        Netcode second = new Netcode(ben.session);
        Claim adas = new Claim(1, idOf(ada), 0, 0);
        first.claim("7", adas);
        lan.run(ofSeconds(2));
        second.claim("7", new Claim(1, idOf(ben), 0, 0)); // Ben has not polled, so he still sees it lying there.
        lan.run(ofSeconds(2));

        assertThat(ada.look().claims()).containsEntry("7", adas);
        assertThat(ben.look().claims()).containsEntry("7", adas);
    }

    @Test
    void aRivalGlidesDespiteLossAndIsSeenWhereItStops() throws Exception {
        Player ben = join(on("Ben"));
        List<Point> seen = new ArrayList<>();
        for (int frame = 0; frame < 600; frame++) {
            Point thrust = frame < 360 ? Point.polar(frame / 15.0, 1) : Point.ZERO;
            ada.act(ada.look(), new Controls(thrust, false, false));
            seen.add(ben.look().pilots().get(0).ship().at());
            lan.run(ofMillis(16));
        }

        for (int frame = 120; frame < 360; frame++) {
            assertThat(seen.get(frame).distance(seen.get(frame - 1))).isBetween(0.1, (double) Ship.RADIUS);
        }
        assertThat(seen.get(599).distance(ada.look().pilots().get(0).ship().at()))
                .isLessThan(1);
    }

    private Multiplayer<Netcode.Move> on(String name) {
        Machine machine =
                lan.machine(name).lag(ofMillis(30)).jitter(ofMillis(10)).loss(0.05);
        return Player.named(name)
                .network(machine.network())
                .standby(machine.embeddedRouter())
                .build();
    }

    private Player join(Multiplayer<Netcode.Move> net) throws Exception {
        Session<Netcode.Move> session = net.join(game);
        session.joined().await();
        return new Player(session);
    }

    private static int idOf(Player player) {
        return player.session.self().id();
    }
}
