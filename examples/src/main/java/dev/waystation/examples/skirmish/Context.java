package dev.waystation.examples.skirmish;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.game.NetDebugLog;

/** What every stage works with. Tests pass a simulated network, and a view that only records. */
record Context(Multiplayer<Message> net, Venue venue, Plan plan, View view, Saves saves, NetDebugLog log) {
    long now() {
        return net.network().nanoTime();
    }

    void say(String line) {
        view.say(line);
    }
}
