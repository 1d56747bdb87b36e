package dev.waystation.benchmarks.relay;

import dev.waystation.relay.Relay;
import dev.waystation.relay.RelayFrame;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import java.util.function.Consumer;

/** A player as a game makes one. */
final class WholePlayer implements Crowd.Player {
    private final Fleet fleet;
    private final Relay relay;
    private volatile Consumer<RelayFrame> onFrame = frame -> {};

    WholePlayer(Invite invite, Fleet fleet) {
        NetworkLink link = NetworkLink.open(Multiplayer.game(Crowd.GAME).build(), invite, Identity.generate());
        this.fleet = fleet;
        this.relay = Relay.join(fleet, link, "Pilot");
    }

    /** Hands each frame from now on to this, on the crowd's thread. */
    void watch(Consumer<RelayFrame> listener) {
        onFrame = listener;
    }

    @Override
    public boolean tick(long nanos, long dueNanos) {
        fleet.step(nanos, dueNanos);
        RelayFrame frame = relay.tick(System.nanoTime());
        onFrame.accept(frame);
        return frame.ready();
    }
}
