package dev.waystation.examples.skirmish.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The AI: it makes for the flag, and shells where it expects a rival who does the same. It sees nobody's orders. */
public final class Bot {
    private final Battle battle;
    private final Random dice;
    private final Map<Square, Integer> stepsToFlag;

    private Bot(Battle battle, int slot) {
        this.battle = battle;
        this.dice = battle.dice(Battle.MAX_TURNS * (slot + 1) + battle.turn());
        this.stepsToFlag = battle.field().stepsFrom(battle.flag());
    }

    public static Orders orders(Battle battle, int slot) {
        return new Bot(battle, slot).choose(battle.tanks().get(slot));
    }

    private Orders choose(Tank self) {
        Orders dash = advance(self.at(), Rules.STEPS);
        List<Square> guesses = new ArrayList<>();
        for (Tank rival : battle.tanks()) {
            Square guess = advance(rival.at(), dice.nextInt(2) + Rules.STEPS_WHEN_FIRING)
                    .destination(rival.at());
            if (!rival.equals(self) && self.at().distanceTo(guess) <= Rules.RANGE) {
                guesses.add(guess);
            }
        }
        boolean reachesFlag = dash.destination(self.at()).equals(battle.flag());
        // A bot that always did the obvious would be too easy to shell.
        if (self.shells() == 0 || guesses.isEmpty() || dice.nextInt(100) < (reachesFlag ? 55 : 20)) {
            return dice.nextInt(100) < 20 ? advance(self.at(), dice.nextInt(Rules.STEPS)) : dash;
        }
        String path =
                advance(self.at(), dice.nextInt(Rules.STEPS_WHEN_FIRING) + 1).path();
        return new Orders(path, guesses.get(dice.nextInt(guesses.size())));
    }

    /** Up to this many steps along one of the shortest ways to the flag. */
    private Orders advance(Square from, int steps) {
        StringBuilder path = new StringBuilder();
        Square at = from;
        while (path.length() < steps) {
            StringBuilder closer = new StringBuilder();
            for (char direction : Orders.DIRECTIONS.toCharArray()) {
                if (stepsToFlag.getOrDefault(at.step(direction), Integer.MAX_VALUE) < stepsToFlag.getOrDefault(at, 0)) {
                    closer.append(direction);
                }
            }
            if (closer.isEmpty()) {
                break;
            }
            char direction = closer.charAt(dice.nextInt(closer.length()));
            path.append(direction);
            at = at.step(direction);
        }
        return new Orders(path.toString(), null);
    }
}
