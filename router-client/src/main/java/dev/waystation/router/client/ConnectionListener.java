package dev.waystation.router.client;

/** The events that every connection has. They arrive inside {@link EventSource#poll}, in the order that they happened. */
public interface ConnectionListener {
    /**
     * A request of this game's has succeeded or failed. Hosting and joining have events of their own instead, and a
     * request that was cancelled, or made after closing, has none.
     */
    default void onRequestDone(Request<?> request) {}

    /** The last event. There is exactly one, even if the connection was never made. */
    default void onClosed(Reason reason) {}
}
