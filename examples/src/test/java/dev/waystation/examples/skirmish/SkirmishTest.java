package dev.waystation.examples.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.skirmish.Message.Move;
import dev.waystation.examples.skirmish.Message.Piece;
import dev.waystation.examples.skirmish.Message.Turn;
import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.examples.skirmish.rules.Orders;
import dev.waystation.examples.skirmish.rules.Tank;
import dev.waystation.protocol.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkirmishTest {
    @TempDir
    Path folder;

    private Table table;
    private Player ada;
    private Player ben;

    @BeforeEach
    void setTable() {
        table = new Table(1, folder);
    }

    @Test
    void worldGoesOutInPiecesThatAStockRouterDeliversDespiteAFullQueue() {
        List<Player> bots = table.fourBots();
        table.finishInAgreement(bots);

        List<Piece> attempts = bots.get(0).sent(Piece.class);
        List<Integer> sizes =
                Set.copyOf(attempts).stream().map(piece -> piece.bytes().length).toList();
        assertThat(attempts).as("some were refused and sent again").hasSizeGreaterThan(sizes.size());
        assertThat(sizes).allMatch(size -> size < Protocol.STOCK_MAX_PAYLOAD_BYTES);
        assertThat(sizes.stream().mapToInt(Integer::intValue).sum()).isGreaterThan(Protocol.STOCK_MAX_PAYLOAD_BYTES);
    }

    @Test
    void twoPeopleChatPlayToTheEndAndAreBackAtTheMenu() {
        meet();
        ben.game.type("say good luck");
        ada.game.type("bot");
        start();
        assertThat(ada.lines).contains("<Ben> good luck");
        assertThat(ben.saves.get(0).tanks()).map(Tank::name).containsExactly("Ada", "Ben", "Bot 3");

        ada.game.type("dddd");
        assertThat(ada.lines).endsWith("You can drive 3 steps, or 2 when you fire.");
        ada.game.type("hold");
        ada.game.type("dd");
        for (int turn = 2; turn <= Table.TURNS + 1; turn++) {
            ben.game.type("hold");
            table.untilTurn(turn, List.of(ada, ben));
            ada.game.type("hold");
        }

        assertThat(ben.lines).contains("Ada drives to f3.");
        assertThat(ben.history()).isEqualTo(ada.history());
        table.until(() -> ada.saw("Looking for games") && ben.saw("Looking for games"));
        ada.game.type("resume");
        assertThat(ada.saw("Ada has no unfinished game to resume.")).isTrue();
    }

    @Test
    void startLocksTheSession() {
        meet();
        Player late = table.human("Cy", Opening.ASK);
        table.until(() -> late.saw("1. \"Ada's game\" (2/4)"));
        late.machine.lag(Duration.ofMillis(200));
        ada.game.type("start");
        late.game.type("1");

        table.until(() -> late.saw("Cannot get in: the session is locked") && late.saw("No open game"));
        assertThat(ada.saw("Cy")).isFalse();
    }

    @Test
    void secondPlayerOfTheSameNameIsToldWhy() {
        meet();
        Player twin = table.human("Ben", Opening.JOIN);
        table.until(() -> twin.saw("Disconnected: somebody here is called that already"));
        start();
        assertThat(ada.saves.get(0).tanks()).hasSize(2);
    }

    @Test
    void aiDrivesForAnIdlePlayerAndTheDebugLogSaysWhoWasMissing() throws IOException {
        meet();
        start();
        Files.writeString(folder.resolve("skirmish.cfg"), "interface net_debug_enabled = true;");
        ada.game.type("reload");
        ada.game.type("say a secret");
        ada.game.type("hold");
        table.network.run(Referee.THINKING_TIME.minusSeconds(1));
        assertThat(ben.turn()).isEqualTo(1);
        table.network.run(Duration.ofSeconds(2));
        ada.log.close();

        assertThat(ben.turn()).isEqualTo(2);
        assertThat(ben.lines).contains("Time ran out, so the AI drove for you.");
        assertThat(Files.readString(ada.log.path()))
                .containsPattern("send packet=4 bytes=5 sender=\\d+ sender_slot=0 .* sync=\"turn 1, .* loopback=true")
                .containsPattern("broadcast packet=5 .* result=ACCEPTED .* recipient_slots=0,1 skipped_slots=-")
                .containsPattern("gave up waiting for the orders of turn 1 .* missing: slot 1 \\(\"Ben\"")
                .doesNotContain("secret");
    }

    @Test
    void onlyTheCoordinatorRunsTurns() {
        meet();
        start();
        ben.fault = chat -> new Turn(1, 0, List.of());
        ben.game.type("say anything");
        ada.game.type("hold");
        table.network.run(Duration.ofSeconds(5));
        assertThat(ada.turn()).isEqualTo(1);
        assertThat(ada.saw("no longer agrees")).isFalse();
    }

    @Test
    void ordersAgainstTheRulesCountAsHolding() {
        meet();
        start();
        ben.fault = move -> new Move(1, new Orders("aaaaaa", null));
        ben.game.type("a");
        ada.game.type("hold");
        table.untilTurn(2, List.of(ada, ben));
        assertThat(ada.lines).contains("Ben holds j7.");
    }

    @Test
    void turnWithAnotherChecksumIsNeitherPlayedNorSaved() {
        meet();
        start();
        ada.fault = sent -> sent instanceof Turn turn ? new Turn(1, turn.checksum() + 1, turn.orders()) : sent;
        ada.game.type("hold");
        ben.game.type("hold");
        table.until(() -> ben.saw("no longer agrees with Ada's"));
        assertThat(ben.saves).hasSize(1);
    }

    @Test
    void fullDiskIsMentionedOnceAndTheGameGoesOn() {
        List<Player> bots = table.fourBots();
        bots.get(1).diskFull = true;
        table.finishInAgreement(bots);
        assertThat(bots.get(1).lines)
                .filteredOn(line -> line.startsWith("Cannot save"))
                .hasSize(1);
    }

    private void meet() {
        ada = table.human("Ada", Opening.HOST);
        ben = table.human("Ben", Opening.JOIN);
    }

    private void start() {
        ada.game.type("start");
        table.untilTurn(1, List.of(ada, ben));
    }
}
