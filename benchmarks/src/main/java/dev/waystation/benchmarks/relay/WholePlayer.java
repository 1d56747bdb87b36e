package dev.waystation.benchmarks.relay;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.Relay;
import dev.waystation.relay.RelayFrame;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A player as a game makes one. */
final class WholePlayer implements Crowd.Player {
    private final Fleet fleet;
    private final Relay relay;
    private final AtomicLong reports = new AtomicLong();
    private volatile Consumer<RelayFrame> onFrame = frame -> {};

    WholePlayer(Invite invite, Fleet fleet) {
        NetworkLink link = NetworkLink.open(Multiplayer.game(Crowd.GAME).build(), invite, Identity.generate());
        this.fleet = fleet;
        this.relay = Relay.join(fleet, new CountingLink(link, reports), "Pilot");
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

    /** How many of the others' reports have reached the game. */
    long reports() {
        return reports.get();
    }

    private record CountingLink(RelayLink link, AtomicLong reports) implements RelayLink {
        @Override
        public String owner() {
            return link.owner();
        }

        @Override
        public void send(PlayerMessage message) {
            link.send(message);
        }

        @Override
        public @Nullable HubMessage poll() {
            HubMessage message = link.poll();
            if (message instanceof HubMessage.Report) {
                reports.incrementAndGet();
            }
            return message;
        }

        @Override
        public void close() {
            link.close();
        }
    }
}
