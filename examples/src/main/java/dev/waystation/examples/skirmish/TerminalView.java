package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Field;
import dev.waystation.examples.skirmish.rules.Outcome;
import dev.waystation.examples.skirmish.rules.Square;
import dev.waystation.examples.skirmish.rules.Tank;
import dev.waystation.protocol.Printable;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Draws the game as scrolling text. All words are escaped here, so only this class can send an escape code. */
record TerminalView(PrintStream out, boolean colours) implements View {
    private static final List<String> TANK_STYLES = List.of("1;96", "1;95", "1;92", "1;97");
    private static final String FLAG_STYLE = "1;93";
    private static final String BLAST_STYLE = "91";
    private static final String FAINT = "90";

    @Override
    public void say(String line) {
        out.println(Printable.escape(line));
    }

    @Override
    public void show(Outcome outcome, int ownSlot, List<Integer> humans) {
        Battle battle = outcome.battle();
        out.println();
        outcome.news().forEach(this::say);
        StringBuilder letters = new StringBuilder("   ");
        for (int x = 0; x < Field.WIDTH; x++) {
            letters.append(' ').append((char) ('a' + x)).append(' ');
        }
        out.println(letters);
        for (int y = 0; y < Field.HEIGHT; y++) {
            StringBuilder row = new StringBuilder(" " + (y + 1) + " ");
            for (int x = 0; x < Field.WIDTH; x++) {
                row.append(cell(outcome, new Square(x, y), ownSlot));
            }
            out.println(row + " " + (y + 1) + standing(battle, y, ownSlot, humans));
        }
        say(battle.isOver() ? result(battle) : prompt(battle, ownSlot));
    }

    private String cell(Outcome outcome, Square square, int ownSlot) {
        Battle battle = outcome.battle();
        boolean flag = square.equals(battle.flag());
        for (int slot = 0; slot < battle.tanks().size(); slot++) {
            if (battle.tanks().get(slot).at().equals(square)) {
                String text = (slot == ownSlot ? "[" : " ") + (slot + 1) + (flag ? "F" : slot == ownSlot ? "]" : " ");
                return paint(TANK_STYLES.get(slot), text);
            }
        }
        if (flag) {
            return paint(FLAG_STYLE, " F ");
        }
        boolean scorched = outcome.craters().stream().anyMatch(crater -> crater.distanceTo(square) <= 1);
        return switch (battle.field().at(square)) {
            case PLAIN -> scorched ? paint(BLAST_STYLE, " * ") : paint(FAINT, " . ");
            case WOODS -> paint("32", " % ");
            case ROCK -> paint("37", "###");
            case WATER -> paint("94", "~~~");
        };
    }

    /** Beside the field, each tank has two rows. */
    private String standing(Battle battle, int row, int ownSlot, List<Integer> humans) {
        int slot = row / 2;
        if (slot >= battle.tanks().size()) {
            return "";
        }
        Tank tank = battle.tanks().get(slot);
        if (row % 2 == 1) {
            return "      score " + tank.score() + ", shells " + "o".repeat(tank.shells())
                    + "-".repeat(Tank.MAX_SHELLS - tank.shells());
        }
        String driver = slot == ownSlot ? " (you)" : humans.contains(slot) ? "" : " (AI)";
        return "    " + paint(TANK_STYLES.get(slot), (slot + 1) + " " + tank.name() + driver);
    }

    private static String prompt(Battle battle, int ownSlot) {
        return "Turn %s of %s. You are at %s and the flag is at %s. Your orders?"
                .formatted(
                        battle.turn(),
                        battle.lastTurn(),
                        battle.tanks().get(ownSlot).at(),
                        battle.flag());
    }

    private static String result(Battle battle) {
        List<Tank> leaders = battle.leaders();
        String names = leaders.stream().map(Tank::name).collect(Collectors.joining(" and "));
        return String.format(
                Locale.ROOT,
                "Game over: %s %s with %s points. Final state %08x.",
                names,
                leaders.size() == 1 ? "wins" : "tie",
                leaders.get(0).score(),
                battle.checksum());
    }

    private String paint(String style, String text) {
        String safe = Printable.escape(text);
        return colours ? "\u001b[" + style + "m" + safe + "\u001b[0m" : safe;
    }
}
