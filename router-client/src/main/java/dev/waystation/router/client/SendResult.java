package dev.waystation.router.client;

/** What became of a message that the game tried to send. Unless it was accepted, nothing of it was sent. */
public enum SendResult {
    /** A reliable message will reach every recipient that stays in the session, once and in order, as long as this game does too. */
    ACCEPTED,
    /** The network is not keeping up. Try again later, or skip what will be stale by then. */
    QUEUE_FULL,
    /** The recipient has left, or never was a member. */
    NO_SUCH_MEMBER,
    /** Hosting or joining has not finished yet. */
    NOT_JOINED,
    CLOSED,
    /** This player is a spectator, or the session has authority and the recipient is not its owner. */
    NOT_ALLOWED;

    public boolean accepted() {
        return this == ACCEPTED;
    }
}
