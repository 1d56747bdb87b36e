package dev.waystation.router.client;

/**
 * The events of a session. All members see its messages, joins and departures in one common order.
 *
 * @param <M> the type of the messages
 */
@FunctionalInterface
public interface SessionListener<M> extends ConnectionListener {
    void onMessage(Member from, M message);

    /** The first event, unless hosting or joining fails. {@link Session#members} has those who were there already. */
    default void onJoined(SessionListing session) {}

    default void onMemberJoined(Member member) {}

    /** Nothing more comes from that member. If it was the owner, the session goes on, locked and without one. */
    default void onMemberLeft(Member member) {}

    /** The codec could not read a message. The session goes on. */
    default void onUnreadable(Member from, Exception problem) {}
}
