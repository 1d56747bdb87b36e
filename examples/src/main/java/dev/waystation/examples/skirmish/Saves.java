package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the last state that this peer and the coordinator agreed on, and the ticket of its seat. */
interface Saves {
    void keep(Battle battle) throws IOException;

    Optional<Battle> last() throws IOException;

    /** Null forgets it. */
    void keepTicket(@Nullable Ticket ticket) throws IOException;

    Optional<Ticket> ticket() throws IOException;
}
