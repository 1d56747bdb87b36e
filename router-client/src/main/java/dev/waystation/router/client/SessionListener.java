package dev.waystation.router.client;

import java.util.Map;

/**
 * The events of a session. All members see its messages and notices in one common order.
 *
 * @param <M> the type of the messages
 */
@FunctionalInterface
public interface SessionListener<M> extends ConnectionListener {
    void onMessage(Member from, M message);

    /** The first event, unless hosting or joining fails. {@link Session#members} has those who were there already. */
    default void onJoined(SessionListing session) {}

    default void onMemberJoined(Member member) {}

    /** For the owner of a session with {@linkplain SessionOptions#authority authority}. By default everyone is admitted. */
    default void onApplicant(Applicant applicant) {
        applicant.admit();
    }

    /**
     * Nothing more comes from that member. If it was the owner, the session goes on, locked and without one, unless
     * {@link #onOwnerChanged} follows.
     */
    default void onMemberLeft(Member member, LeaveReason reason) {}

    /**
     * This game's own link has dropped, and is being resumed. Sending still works, and nothing is lost if
     * {@link #onResumed} follows. Otherwise the session closes when its {@linkplain Session#grace grace} has run out, or
     * twice that if it {@linkplain SessionOptions#survivesRouter survives its router}.
     */
    default void onInterrupted(Reason reason) {}

    /**
     * The link is up again. A session that {@linkplain SessionOptions#survivesRouter survives its router} may be on another one
     * now, with new {@linkplain Session#invites invites} and a new {@linkplain Session#ticket ticket}.
     */
    default void onResumed() {}

    /** That member's link has dropped. It keeps its seat for the {@linkplain Session#grace grace}, and can be sent to. */
    default void onMemberAway(Member member) {}

    /** A member who was away is back, and has missed nothing. */
    default void onMemberBack(Member member) {}

    /** That member's game was started again and has its seat back. It has missed messages, so send it a snapshot. */
    default void onMemberRejoined(Member member) {}

    /** The session was handed over, or has passed on because its owner left or was away for too long. */
    default void onOwnerChanged(Member owner) {}

    /** These are all of the session's properties now. The owner who set them is told too. */
    default void onPropertiesChanged(Map<String, String> properties) {}

    /** That member, which may be this player, has changed its {@linkplain Member#properties properties}. */
    default void onMemberPropertiesChanged(Member member) {}

    /** The codec could not read a message, or it was {@linkplain Multiplayer.Builder#maxMessageBytes too large}. The session goes on. */
    default void onUnreadable(Member from, Exception problem) {}
}
