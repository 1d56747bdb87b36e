import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;

/** Plays the tutorial's game on the test kit. TutorialTest compiles it beside the page's files. */
public class Rehearsal {
    private final Session<Players.Move> session;
    private final Players players;
    private final Coins coins;
    private boolean chasing = true;

    private Rehearsal(TestNetwork lan, Session<Players.Move> session) throws Exception {
        this.session = session;
        session.joined().await();
        players = new Players(session);
        coins = new Coins(session);
        lan.every(ofMillis(16), () -> {
            session.poll(players);
            players.steer(coins.onTheFloor().values().stream().filter(spot -> chasing).findFirst().orElse(players.own));
            coins.collectAt(players.own);
        });
    }

    public static void play() throws Exception {
        TestNetwork lan = TestNetwork.seeded(1);
        Machine server = lan.machine("server");
        var ada = new Rehearsal(lan, on(lan, "Ada").host(server.startRouter().address(), SessionOptions.named("Coins")));
        var ben = new Rehearsal(lan, on(lan, "Ben").join(ada.session.invite().orElseThrow()));

        lan.runUntil(() -> ada.session.time().toMillis() > 19_900); // Both race for each of ten coins.
        ada.chasing = ben.chasing = false;
        lan.run(ofSeconds(1));
        Session<Players.Move> late = on(lan, "Cy").join(ada.session.invite().orElseThrow());
        var cy = new Rehearsal(lan, late);
        cy.chasing = false;
        lan.run(ofSeconds(1));

        int total = 0;
        for (Rehearsal player : new Rehearsal[] {ada, ben}) {
            Member self = player.session.self();
            Member seen = late.member(self.id()).orElseThrow();
            assertThat(cy.players.spotOf(seen)).contains(player.players.own);
            assertThat(cy.coins.scoreOf(seen)).isEqualTo(player.coins.scoreOf(self));
            total += cy.coins.scoreOf(seen);
        }
        assertThat(total).isEqualTo(10);
    }

    private static Multiplayer<Players.Move> on(TestNetwork lan, String name) {
        Machine machine = lan.machine(name).lag(ofMillis(30)).loss(0.02);
        return Multiplayer.game("coins/1").player(name).messages(Players.MOVE).network(machine.network()).build();
    }
}
