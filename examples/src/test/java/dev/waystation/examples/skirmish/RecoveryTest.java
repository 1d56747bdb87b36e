package dev.waystation.examples.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.skirmish.Message.Dropout;
import dev.waystation.examples.skirmish.Message.Piece;
import dev.waystation.examples.skirmish.Message.Turn;
import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.router.core.Counter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens when players, the host or the router go away. */
class RecoveryTest {
    @TempDir
    Path folder;

    private Table table;

    @BeforeEach
    void setTable() {
        table = withoutGrace(1);
    }

    /** A killed player is then gone at once, in the middle of whatever it was doing. */
    private Table withoutGrace(long seed) {
        Table strict = new Table(seed, folder);
        strict.door = new Door("", "", false, Duration.ZERO, null, null);
        return strict;
    }

    @Test
    void firstRemainingPlayerTakesOverFromALostHost() {
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        bots.remove(0).kill();

        table.finishInAgreement(bots);
        assertThat(bots).map(RecoveryTest::announced).containsExactly(List.of(0), List.of(), List.of());
        assertThat(bots).allMatch(bot -> bot.saw("Ben runs the game now.") && dropoutsSeen(bot, "Ada") == 1);
    }

    @Test
    void coordinatorThatIsLostBeforeItsAnnouncementGetsOutIsReplacedToo() {
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        bots.remove(0).kill();
        Player ben = bots.remove(0);
        table.until(() -> !announced(ben).isEmpty());
        ben.kill();

        table.finishInAgreement(bots);
        assertThat(bots).map(RecoveryTest::announced).containsExactly(List.of(0, 1), List.of());
        assertThat(bots).allMatch(bot -> dropoutsSeen(bot, "Ada") == 1 && dropoutsSeen(bot, "Ben") == 1);
    }

    @Test
    void nextCoordinatorDoesNotRepeatWhatTheLostOneAnnounced() {
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        bots.remove(0).kill();
        Player ben = bots.remove(0);
        table.until(() -> bots.get(0).saw("Ada has dropped out"));
        ben.kill();

        table.finishInAgreement(bots);
        assertThat(bots).map(RecoveryTest::announced).containsExactly(List.of(1), List.of());
    }

    @Test
    void turnThatTheHostHadHalfSentIsRunAgainByItsSuccessor() {
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        Player ada = bots.remove(0);
        ada.machine.socketBuffer(8);
        table.until(() -> ada.sent(Turn.class).size() == 3);
        long bytesBefore = table.router.count(Counter.BYTES_IN);
        table.until(() -> table.router.count(Counter.BYTES_IN) > bytesBefore);
        ada.kill();

        table.finishInAgreement(bots);
        assertThat(bots.get(0).sent(Turn.class).get(0).turn()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void playerWhoSaidGoodbyeIsNotAnnouncedAgain(int slot) {
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        Player leaver = bots.remove(slot);
        leaver.game.type("quit");

        table.finishInAgreement(bots);
        assertThat(leaver.game.hasSucceeded()).isTrue();
        assertThat(bots).allMatch(bot -> announced(bot).isEmpty() && bot.saw("has left the game. The AI takes over."));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void survivorsAgreeWhateverIsStalledOrCut(long seed) {
        table = seed % 2 == 0 ? withoutGrace(seed) : new Table(seed, folder);
        Random random = new Random(seed * 7919);
        List<Player> bots = table.fourBots();
        table.untilTurn(1, bots);
        List<String> lost = new ArrayList<>();
        for (int cuts = 0; cuts < 2; cuts++) {
            bots.get(random.nextInt(bots.size())).machine.splits(true).stall(Duration.ofMillis(random.nextInt(2000)));
            table.network.run(Duration.ofMillis(random.nextInt(1200)));
            Player victim = bots.remove(random.nextBoolean() ? 0 : random.nextInt(bots.size()));
            lost.add(victim.saves.get(0).tanks().get(victim.slot).name());
            victim.kill();
        }

        table.finishInAgreement(bots);
        assertThat(bots).allSatisfy(bot -> assertThat(lost).allMatch(name -> dropoutsSeen(bot, name) == 1));
    }

    @Test
    void aGameOnALanOutlivesOneHostWhoVanishesAndAnotherWhoQuits() {
        table = new Table(1, folder);
        table.venue = machine -> Venue.lan(machine.embeddedRouter());
        List<Player> bots = table.fourBots();
        table.untilTurn(2, bots);
        bots.remove(0).kill();
        table.untilTurn(4, bots);
        bots.remove(0).game.type("quit");

        table.finishInAgreement(bots);
        assertThat(bots).allMatch(bot -> dropoutsSeen(bot, "Ada") == 1 && bot.saw("Ben has left the game."));
    }

    @Test
    void aGameOutlivesARouterThatIsKilledAndStartedAgain() {
        table = new Table(1, folder);
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        table.router.killAndRestart(Duration.ofSeconds(5));

        table.finishInAgreement(bots);
        assertThat(bots).allMatch(bot -> bot.saw("Reconnected.") && !bot.saw("The AI takes over."));
    }

    @Test
    void hostLostWhileSendingTheWorldEndsTheLobby() {
        List<Player> bots = table.fourBots();
        Player ada = bots.remove(0);
        table.until(() -> !ada.sent(Piece.class).isEmpty() && bots.get(0).saw("Receiving the world"));
        ada.kill();

        table.until(() -> bots.stream().allMatch(bot -> bot.game.hasEnded()));
        assertThat(bots).allMatch(bot -> bot.saw("The host left before the game began.") && bot.saves.isEmpty());
    }

    @Test
    void afterLosingTheRouterAnyPlayerResumesAndAllTakeThatSave() {
        List<Player> players = new ArrayList<>();
        for (String name : List.of("Ada", "Ben", "Cy")) {
            players.add(table.human(name, players.isEmpty() ? Opening.HOST : Opening.JOIN));
        }
        Player ada = players.get(0);
        Player ben = players.get(1);
        Player cy = players.get(2);
        ada.game.type("start");
        table.untilTurn(1, players);
        players.forEach(player -> player.game.type("hold"));
        ben.machine.lag(Duration.ofSeconds(1));
        table.untilTurn(2, List.of(ada, cy));
        ben.machine.cut();
        table.router.kill();
        table.until(() -> players.stream().allMatch(player -> player.saw("The game is saved at turn")));
        assertThat(players).map(Player::turn).containsExactly(2, 1, 2);
        Battle saved = cy.last().orElseThrow();

        table.router.machine().startRouter();
        ben.machine.lag(Duration.ZERO);
        cy.game.type("resume");
        table.until(() -> ben.saw("Cy's game, from turn 2"));
        ben.game.type("1");
        table.until(() -> cy.saw("Ben has joined"));
        cy.game.type("start");
        table.untilTurn(2, List.of(ben));
        assertThat(ben.last().orElseThrow().checksum()).isEqualTo(saved.checksum());
        assertThat(List.of(ben.slot, cy.slot)).containsExactly(1, 2);

        ben.game.type("hold");
        cy.game.type("hold");
        table.untilTurn(3, List.of(ben, cy));
        assertThat(ben.history()).endsWith(cy.last().orElseThrow().checksum());
    }

    private static List<Integer> announced(Player player) {
        return player.sent(Dropout.class).stream().map(Dropout::slot).toList();
    }

    private static long dropoutsSeen(Player player, String name) {
        return player.lines.stream()
                .filter((name + " has dropped out. The AI takes over.")::equals)
                .count();
    }
}
