package dev.waystation.examples.skirmish;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.client.game.NetDebugLog;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What every stage works with. Tests pass a simulated network, and a view that only records. */
record Context(Multiplayer<Message> net, Venue venue, Plan plan, View view, Saves saves, NetDebugLog log) {
    long now() {
        return net.network().nanoTime();
    }

    /** Null forgets the ticket. The game goes on whether or not that works. */
    void keepTicket(@Nullable Ticket ticket) {
        try {
            saves.keepTicket(ticket);
        } catch (IOException e) {
            say("Cannot save the ticket for rejoining after a crash: " + e);
        }
    }

    void say(String line) {
        view.say(line);
    }
}
