package dev.waystation.protocol.relay;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the hub sends to a player. */
public sealed interface HubMessage {
    /** This connection has not said hello, perhaps because the hub has restarted. */
    record WhoIsThere() implements HubMessage {}

    /**
     * The outcome of a call.
     *
     * @param docks the caller's docks after it
     * @param startAt the frontier, in answer to a new player's hello
     */
    record Answer(
            long number,
            @Nullable Refusal refusal,
            Docks docks,
            @Nullable Instant startAt) implements HubMessage {
        public Answer {
            Objects.requireNonNull(docks, "docks");
        }
    }

    /** A player's docks as stored at one revision of the ledger, and the fate of their last move. */
    record Docks(long revision, long lastMove, boolean lastMoveAccepted, List<DockSnapshot> docks)
            implements HubMessage {
        public static final int MAX_DOCKS = 256;

        public Docks {
            docks = Checks.list("docks", docks, MAX_DOCKS);
        }
    }

    /** Another player's latest report. */
    record Report(CraftReport report) implements HubMessage {
        public Report {
            Objects.requireNonNull(report, "report");
        }
    }

    /** Another player's handle and whether they are there. */
    record Presence(String owner, String handle, Status status) implements HubMessage {
        public Presence {
            Checks.text("owner", owner);
            Checks.text("handle", handle);
            Objects.requireNonNull(status, "status");
        }
    }

    /** Whether a player is there. One who is away is still live; one who is forgotten has no report either. */
    enum Status {
        LIVE,
        AWAY,
        OFFLINE,
        FORGOTTEN
    }

    /** The last message: the session is over, for instance because the same owner has logged in again. */
    record Closed(Refusal reason) implements HubMessage {
        public Closed {
            Objects.requireNonNull(reason, "reason");
        }
    }
}
