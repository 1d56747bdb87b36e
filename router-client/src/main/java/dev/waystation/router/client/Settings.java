package dev.waystation.router.client;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.router.client.internal.Platform;
import org.jspecify.annotations.Nullable;

/** What every connection of one {@link Multiplayer} has in common. */
record Settings(
        Platform platform,
        WireString build,
        WireString playerName,
        @Nullable AccessKey accessKey,
        long timeoutNanos,
        long closeTimeoutNanos,
        long sendQueueBytes,
        long receiveQueueBytes,
        int maxIncomingBytes) {
    <L> Mailbox<L> newMailbox() {
        return new Mailbox<>(platform, receiveQueueBytes);
    }

    Settings forQuery(long nanos, int maxListBytes) {
        return new Settings(
                platform,
                build,
                playerName,
                accessKey,
                nanos,
                closeTimeoutNanos,
                sendQueueBytes,
                receiveQueueBytes,
                maxListBytes);
    }
}
