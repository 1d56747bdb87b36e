package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.client.Reason;
import org.jspecify.annotations.Nullable;

/** Where a {@link ResumableLink} is in its life. Deadlines are times on the platform's clock. */
sealed interface LinkPhase {
    /** Connecting, greeting, and whatever else the listener must do before the link is of use. */
    record Opening(long deadline, long dialledAt) implements LinkPhase {}

    /** Waiting for one router's socket to close, so as to open at the next: with HELLO, unless an opening is given. */
    record Rerouting(long deadline, @Nullable ClientMessage opening) implements LinkPhase {}

    record Open() implements LinkPhase {}

    /** The socket is lost, and the router holds a seat. A resume leads back to the phase that was interrupted. */
    record Reconnecting(LinkPhase interrupted, ReconnectSchedule reconnect) implements LinkPhase {}

    /**
     * Sending what is queued, and then waiting for the router to close, which shows that it has read it all.
     *
     * @param awaitsLeft whether LEFT_SESSION must come first, since the router may have closed long before
     */
    record Closing(long deadline, boolean awaitsLeft) implements LinkPhase {}

    record Closed(Reason reason) implements LinkPhase {}

    /** This phase, or the one that a resume would lead back to. */
    default LinkPhase uninterrupted() {
        return this instanceof Reconnecting reconnecting ? reconnecting.interrupted() : this;
    }

    /** Every transition that there is. docs/contributing/architecture.md draws them. */
    default boolean mayBecome(LinkPhase next) {
        if (next instanceof Closed) {
            return !(this instanceof Closed);
        } else if (this instanceof Opening) {
            return !(next instanceof Closing);
        } else if (this instanceof Rerouting) {
            return next instanceof Opening;
        } else if (this instanceof Open) {
            return next instanceof Reconnecting || next instanceof Closing;
        } else if (this instanceof Reconnecting) {
            return next.equals(uninterrupted());
        }
        return this instanceof Closing && next instanceof Closing;
    }
}
