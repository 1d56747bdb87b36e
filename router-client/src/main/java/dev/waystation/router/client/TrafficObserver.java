package dev.waystation.router.client;

import org.jspecify.annotations.Nullable;

/**
 * Watches the messages of a session, for a debug log or statistics. It is called inside {@code send}, {@code broadcast}
 * and {@code poll}, on the caller's thread. Sizes are those of the encoded message, before any compression.
 *
 * @param <M> the type of the messages
 */
public interface TrafficObserver<M> {
    default void onSend(int target, M message, int bytes, SendResult result) {}

    default void onBroadcast(boolean includesSelf, M message, int bytes, SendResult result) {}

    /** Called before the listener gets the message, which is null if it is unreadable. */
    default void onReceive(Member from, @Nullable M message, int bytes) {}
}
