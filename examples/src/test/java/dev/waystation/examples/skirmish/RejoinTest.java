package dev.waystation.examples.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.skirmish.Message.Recap;
import dev.waystation.examples.skirmish.Plan.Opening;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Players who lose their link, or their whole game, and come back. */
class RejoinTest {
    private static final List<String> NAMES = List.of("Ada", "Ben", "Cy", "Dee");

    @TempDir
    Path folder;

    private Table table;

    @BeforeEach
    void setTable() {
        table = new Table(1, folder);
    }

    private void finishTogether(Player rejoined, List<Player> others) {
        table.finishInAgreement(others);
        table.until(rejoined.game::hasEnded);
        assertThat(rejoined.game.hasSucceeded()).as("%s", rejoined.lines).isTrue();
        assertThat(others.get(0).history()).endsWith(rejoined.history().toArray(Integer[]::new));
        assertThat(rejoined.ticket).isNull();
    }

    @Test
    void theTimeForOrdersStandsStillWhileTheCoordinatorIsReconnecting() {
        Player ada = table.human("Ada", Opening.HOST);
        Player ben = table.human("Ben", Opening.JOIN);
        ada.game.type("start");
        table.untilTurn(1, List.of(ada, ben));
        ada.game.type("hold");
        table.network.run(Referee.THINKING_TIME.minusSeconds(5));
        ada.game.type("ping");

        ada.machine.cut();
        ada.machine.stall(Duration.ofSeconds(15));
        ben.game.type("hold");

        table.untilTurn(2, List.of(ada, ben));
        assertThat(ada.lines)
                .containsSubsequence(
                        "Connection lost. Reconnecting for up to 30 s...", "Reconnected.", "Ben holds j7.");
        assertThat(ada.saw("To the router and back takes")).isTrue();
        assertThat(ben.lines).containsSubsequence("Ada is away, and has 30 s to come back.", "Ada is back.");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aKilledPlayerGetsOneSnapshotAndPlaysOnEvenIfItRanTheGame(int slot) {
        List<Player> bots = table.fourBots();
        table.untilTurn(3, bots);
        table.network.run(Duration.ofMillis(320));
        Player killed = bots.remove(slot);
        killed.kill();

        Player again = table.restart(killed, NAMES.get(slot), true);
        again.machine.bandwidth(2_000_000);

        finishTogether(again, bots);
        assertThat(again.slot).isEqualTo(slot);
        assertThat(bots).map(bot -> bot.sent(Recap.class).isEmpty()).containsExactly(false, true, true);
        assertThat(bots).noneMatch(bot -> bot.saw("The AI takes over") || bot.saw("Time ran out"));
    }

    @Test
    void whatHappensWhileTheSnapshotTravelsIsPlayedOverIt() {
        List<Player> bots = table.fourBots();
        table.untilTurn(2, bots);
        Player killed = bots.remove(1);
        killed.kill();
        bots.get(0).machine.bandwidth(1_000_000);
        Player again = table.restart(killed, "Ben", true);
        table.until(() -> bots.get(0).saw("Ben is back"));

        bots.remove(2).game.type("quit");

        finishTogether(again, bots);
        assertThat(again.lines).contains("Dee has left the game. The AI takes over.");
    }

    @Test
    void ifItsSenderIsLostTheSnapshotComesFromAnother() {
        List<Player> bots = table.fourBots();
        table.untilTurn(2, bots);
        Player killed = bots.remove(2);
        killed.kill();
        Player again = table.restart(killed, "Cy", true);
        table.until(() -> bots.get(0).saw("Cy is back"));

        bots.remove(0).kill();

        finishTogether(again, bots);
        assertThat(again.lines).contains("Ada has dropped out. The AI takes over.", "Ben runs the game now.");
    }

    @Test
    void aPlayerKilledWhileTheWorldIsBeingSentGetsItAgain() {
        List<Player> bots = table.fourBots();
        bots.get(0).machine.bandwidth(1_000_000);
        Player killed = bots.remove(1);
        table.until(() -> killed.saw("Receiving the world"));
        killed.kill();

        finishTogether(table.restart(killed, "Ben", true), bots);
    }

    @Test
    void aHostKilledInTheLobbyHasItBackButNotAfterTheGrace() {
        Player ada = table.human("Ada", Opening.HOST);
        Player ben = table.human("Ben", Opening.JOIN);
        ada.kill();
        Player again = table.restart(ada, "Ada", false);
        table.until(() -> again.saw("Here: Ada (host), Ben."));

        again.kill();
        table.until(() -> ben.saw("Ada did not come back in time.") && ben.saw("You are the host now."));
        Player late = table.restart(again, "Ada", false);

        table.until(() -> late.saw("Cannot get in"));
        assertThat(late.ticket).isNull();
    }
}
