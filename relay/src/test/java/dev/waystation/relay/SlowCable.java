package dev.waystation.relay;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/** A link that loses nothing and takes a fixed time each way. */
final class SlowCable extends Cable {
    private record InFlight<M>(long due, M message) {}

    private final Queue<InFlight<PlayerMessage>> up = new ArrayDeque<>();
    private final Queue<InFlight<HubMessage>> down = new ArrayDeque<>();
    private final long lagNanos;
    private final LongSupplier clock;

    SlowCable(Hub hub, String owner, long lagNanos, LongSupplier clock) {
        super(hub, owner);
        this.lagNanos = lagNanos;
        this.clock = clock;
    }

    @Override
    public void send(PlayerMessage message) {
        up.add(new InFlight<>(clock.getAsLong() + lagNanos, message));
    }

    @Override
    public HubMessage poll() {
        while (hasArrived(up)) {
            socket.send(up.remove().message());
        }
        for (HubMessage message = socket.poll(); message != null; message = socket.poll()) {
            down.add(new InFlight<>(clock.getAsLong() + lagNanos, message));
        }
        return hasArrived(down) ? down.remove().message() : null;
    }

    private boolean hasArrived(Queue<? extends InFlight<?>> line) {
        return !line.isEmpty() && line.element().due() <= clock.getAsLong();
    }
}
