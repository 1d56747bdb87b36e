package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.platform.Platform;
import org.jspecify.annotations.Nullable;

/** What every connection of one {@link Multiplayer} has in common. */
public record ClientSettings(
        Platform platform,
        WireString build,
        WireString playerName,
        @Nullable AccessKey accessKey,
        long timeoutNanos,
        long closeTimeoutNanos,
        MemoryBounds bounds,
        int maxIncomingBytes) {
    public <L> EventQueue<L> newEventQueue() {
        return new EventQueue<>(platform, bounds.receiveQueueBytes(), bounds.waitingBytes());
    }

    public ClientSettings forQuery(long nanos, int maxListBytes) {
        return new ClientSettings(
                platform, build, playerName, accessKey, nanos, closeTimeoutNanos, bounds, maxListBytes);
    }
}
