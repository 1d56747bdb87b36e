package dev.waystation.examples.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.router.core.Counter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways into a game, and what its host can do before it begins. */
class LobbyTest {
    @TempDir
    Path folder;

    private Table table;

    @BeforeEach
    void setTable() {
        table = new Table(1, folder);
    }

    private static String inviteOf(Player host, String part) {
        return host.lines.stream()
                .filter(line -> line.startsWith("Friends can join"))
                .map(line ->
                        line.replaceFirst("Friends can join with the code (?<code>\\S+), or with (?<link>\\S+)", part))
                .findFirst()
                .orElseThrow();
    }

    private void typeUntil(Player player, String line, String answer) {
        player.game.type(line);
        table.until(() -> player.saw(answer));
    }

    @Test
    void aFriendJoinsAPrivateGameByItsLinkAndIsAskedForThePassword() {
        table.door = new Door("", "Sesame", true, null, null, null);
        Player ada = table.human("Ada", Opening.HOST);
        table.door = Door.OPEN;
        Player ben = table.human("Ben", Opening.ASK);
        table.until(() -> ben.saw("No open game yet"));

        typeUntil(ben, "no such command", "That is no invite");
        typeUntil(ben, "join " + inviteOf(ada, "${link}"), "That game has a password.");
        typeUntil(ben, "sesame", "Wrong password.");
        typeUntil(ben, "Sesame", "Here: Ada (host), Ben.");
    }

    @Test
    void onALanABareCodeIsTriedAtEveryRouter() {
        table.door = new Door("", "", true, null, null, null);
        table.human("Cy", Opening.HOST);
        table.venue = machine -> Venue.lan(machine.embeddedRouter());
        Player ada = table.human("Ada", Opening.HOST);
        ada.machine.lag(Duration.ofMillis(30));

        table.door = new Door(inviteOf(ada, "${code}").toLowerCase(Locale.ROOT), "", false, null, null, null);
        Player ben = table.human("Ben", Opening.INVITE);

        assertThat(ben.lines).contains("You are in Ada's game.");
        assertThat(table.router.count(Counter.REFUSED_GUESSES)).isOne();
    }

    @Test
    void quickMatchBringsStrangersTogetherAndTheGameStartsWhenAllAreReady() {
        Player ada = table.human("Ada", Opening.QUICK);
        Player ben = table.human("Ben", Opening.QUICK);
        typeUntil(ben, "avatar :-)", "Ben :-) is not ready.");
        typeUntil(ben, "ready", "Ben :-) is ready.");
        typeUntil(ada, "who", "Here: Ada (host), Ben :-) (ready).");
        assertThat(ada.saves).isEmpty();

        ada.game.type("ready");

        table.untilTurn(1, List.of(ada, ben));
    }

    @Test
    void theLobbyOutlivesItsHostAndKeepsTheChosenLength() {
        Player ada = table.human("Ada", Opening.HOST);
        Player ben = table.human("Ben", Opening.JOIN);
        Player cy = table.human("Cy", Opening.JOIN);
        typeUntil(ada, "turns 3", "The game will have 3 turns.");
        typeUntil(ada, "host cy", "Cy is the host now.");
        typeUntil(ben, "ban Ada", "That did not work: only the session's owner");
        typeUntil(cy, "ban Ada", "Ada was banned.");
        table.until(() -> ada.saw("Disconnected: the host banned you") && ada.saw("3 turns") && ada.saw("1. "));
        typeUntil(ada, "1", "Cannot get in: your address is banned");

        cy.game.type("quit");
        table.until(() -> ben.saw("You are the host now."));
        ben.game.type("start");

        table.untilTurn(1, List.of(ben));
        assertThat(ben.saves.get(0).lastTurn()).isEqualTo(3);
    }
}
