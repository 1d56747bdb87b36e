package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Battle;
import java.io.IOException;
import java.util.Optional;

/** Keeps the last state that this peer and the coordinator agreed on. */
interface Saves {
    void keep(Battle battle) throws IOException;

    Optional<Battle> last() throws IOException;
}
