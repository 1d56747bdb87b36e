package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Outcome;
import java.util.List;

/** What the player sees. Any text that it is given may hold words from the network, unescaped. */
interface View {
    void say(String line);

    /**
     * Shows the battle at the start of a turn.
     *
     * @param ownSlot the tank that this player drives
     * @param humans the slots that the AI does not drive
     */
    void show(Outcome outcome, int ownSlot, List<Integer> humans);
}
