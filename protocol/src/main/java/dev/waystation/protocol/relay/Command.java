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
     */
    record Hello(String handle, long settledMove, long pendingMove) implements Command {
        public Hello {
            Checks.text("handle", handle);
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
        UNDOCK,
        RELEASE,
        TRANSFER,
        CHECK_TRANSFER,
        RECLAIM,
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
        FUSE_FAILED,
        TIMED_OUT,
        DECLINED,
        UNDOCK_REFUSED,
        RELEASE_REFUSED,
        TRANSFER_REFUSED,
        SAW_DOCK,
        SAW_RECLAIM,
        SAW_UNDOCK_REFUSED,
        SAW_DECLINE,
        SAW_LATCH,
        RETIRE
    }
}
