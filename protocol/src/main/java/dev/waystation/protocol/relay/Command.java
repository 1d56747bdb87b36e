package dev.waystation.protocol.relay;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a player can ask of the ledger. The hub knows who asks from the link, never from the message. */
public sealed interface Command {
    /**
     * Opens a session.
     *
     * @param settledMove the last move whose outcome the world knows, or 0
     * @param pendingMove the move after it, if the world has made one, or 0
     * @param save null from a player of 0.1.0, who is then sent no {@link HubMessage.DockNews}
     */
    record Hello(
            String handle,
            long settledMove,
            long pendingMove,
            @Nullable SaveManifest save) implements Command {
        public Hello {
            Checks.text("handle", handle);
        }

        public Hello(String handle, long settledMove, long pendingMove) {
            this(handle, settledMove, pendingMove, null);
        }
    }

    /** Starts a dock between the sender's craft and a guest's. */
    record Claim(long craftId, String guest, long guestCraftId) implements Command {
        public Claim {
            Checks.text("guest", guest);
        }
    }

    /** One of the requests that name a craft of the sender's. All but an undock take 0 for the oldest dock. */
    record Request(Verb verb, long craftId) implements Command {
        public Request {
            Objects.requireNonNull(verb, "verb");
        }
    }

    /** The kinds of {@link Request}. */
    enum Verb {
        /** The guest asks for its craft back. */
        UNDOCK,
        /** The owner sends the guest's craft home. */
        RELEASE,
        /** The owner hands the stack to the guest. */
        TRANSFER,
        /** Is answered as {@link #TRANSFER} would be, and changes nothing. */
        CHECK_TRANSFER,
        /** The guest takes the stack that an absent owner holds. */
        RECLAIM,
        /** As {@link #RECLAIM}, and also takes a stack that the absent owner has yet to receive. */
        RECLAIM_ANYWHERE,
        /** Either side calls off a dock that has not fused. */
        CANCEL
    }

    /** Records a move. Its outcome comes in {@link HubMessage.Docks}. */
    record Commit(Move move) implements Command {
        public Commit {
            Objects.requireNonNull(move, "move");
        }
    }

    /** Replaces the hub's copy of a stack, or withdraws it. */
    record KeepCopy(long dockId, long epoch, @Nullable Cargo stack) implements Command {}

    /** Tells the hub of a step that moved no craft. Ignored if the dock has gone past it. */
    record Note(long dockId, long epoch, Step step, Instant at) implements Command {
        public Note {
            Objects.requireNonNull(step, "step");
            Objects.requireNonNull(at, "at");
        }
    }

    /** The kinds of {@link Note}. */
    enum Step {
        /** The owner could not fuse, so the guest's craft is turned back. */
        FUSE_FAILED,
        /** The dock took too long to fuse, and is called off. */
        TIMED_OUT,
        /** The guest's game will not give its craft. */
        DECLINED,
        /** The owner could not serve a waiting undock. The next two do the same for the other requests. */
        UNDOCK_REFUSED,
        RELEASE_REFUSED,
        TRANSFER_REFUSED,
        /** Like each {@code SAW} step: the player has had a chip that was owed. */
        SAW_DOCK,
        SAW_RECLAIM,
        SAW_UNDOCK_REFUSED,
        SAW_DECLINE,
        SAW_LATCH,
        /** The record has no more use. The hub deletes it only if no craft depends on it. */
        RETIRE
    }
}
