package dev.waystation.examples.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A simulated network with a standalone router, and the players who meet on it. */
final class Table {
    static final int TURNS = 8;

    final TestNetwork network;
    final TestRouter router;
    Function<Machine, Venue> venue;

    /** For the players who enter from now on. */
    Door door = Door.OPEN;

    private final Path folder;

    Table(long seed, Path folder) {
        this.network = TestNetwork.seeded(seed);
        this.router = network.machine("server").startRouter();
        this.venue = machine -> Venue.at(router.address());
        this.folder = folder;
    }

    /** Ada hosts; Ben, Cy and Dee join in that order, over lines with lag and jitter. */
    List<Player> fourBots() {
        List<Player> bots = new ArrayList<>();
        for (String name : List.of("Ada", "Ben", "Cy", "Dee")) {
            Player bot = enter(name, bots.isEmpty() ? Opening.HOST : Opening.JOIN, true);
            bot.machine.lag(Duration.ofMillis(10L + 30L * bots.size())).jitter(Duration.ofMillis(40));
            bots.add(bot);
        }
        return bots;
    }

    /** A player who does nothing until the test types, once they are in a lobby. */
    Player human(String name, Opening opening) {
        return enter(name, opening, false);
    }

    /** Starts a killed player's game again, with nothing but its ticket. */
    Player restart(Player killed, String name, boolean bot) {
        network.run(Duration.ofMillis(1));
        return new Player(network, venue, plan(name, Opening.REJOIN, bot), folder, killed.ticket);
    }

    private Plan plan(String name, Opening opening, boolean bot) {
        return new Plan(name, opening, bot ? 4 : 0, TURNS, network::seed, bot, Duration.ofMillis(300), door);
    }

    private Player enter(String name, Opening opening, boolean bot) {
        Player player = new Player(network, venue, plan(name, opening, bot), folder, null);
        until(() -> opening == Opening.ASK || player.saw("You are in"));
        return player;
    }

    void until(BooleanSupplier condition) {
        network.runUntil(condition);
    }

    void untilTurn(int turn, List<Player> players) {
        until(() -> players.stream().allMatch(player -> player.turn() >= turn));
    }

    /** Lets bots play to the end, and checks that each went through every turn with the same state. */
    void finishInAgreement(List<Player> bots) {
        until(() -> bots.stream().allMatch(bot -> bot.game.hasEnded()));
        for (Player bot : bots) {
            assertThat(bot.game.hasSucceeded()).as("%s: %s", network, bot.lines).isTrue();
            assertThat(bot.history())
                    .as("%s", network)
                    .hasSize(TURNS + 1)
                    .isEqualTo(bots.get(0).history());
        }
    }
}
