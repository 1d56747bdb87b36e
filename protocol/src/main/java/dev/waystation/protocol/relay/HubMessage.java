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
     * @param moveFloor in answer to a hello, the number above which the player's next moves are counted
     * @param recovered the hello's save was ahead of the ledger, which has been brought level with it
     */
    record Answer(
            long number,
            @Nullable Refusal refusal,
            Docks docks,
            @Nullable Instant startAt,
            long moveFloor,
            boolean recovered)
            implements HubMessage {
        public Answer {
            Objects.requireNonNull(docks, "docks");
        }

        public Answer(long number, @Nullable Refusal refusal, Docks docks, @Nullable Instant startAt) {
            this(number, refusal, docks, startAt, 0, false);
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

    /**
     * What the hub knows of docks beyond the player's own records. Each replaces the last.
     *
     * @param dockings who rides with whom, in the whole world
     * @param delayed the player's docks in which a hand-over waits because the hub cannot store it
     * @param overdue the docks in which the player has waited too long for an undock, and may reclaim
     */
    record DockNews(List<Docking> dockings, List<Long> delayed, List<Long> overdue) implements HubMessage {
        public static final int MAX_DOCKINGS = 4096;
        public static final DockNews NONE = new DockNews(List.of(), List.of(), List.of());

        public DockNews {
            dockings = Checks.list("dockings", dockings, MAX_DOCKINGS);
            delayed = Checks.list("delayed", delayed, Docks.MAX_DOCKS);
            overdue = Checks.list("overdue", overdue, Docks.MAX_DOCKS);
        }
    }

    /** Words from the world's host to every player. The id lets a link that has reconnected pass over one that it has had. */
    record Announcement(long id, String text) implements HubMessage {
        public static final int MAX_CHARS = 1024;

        public Announcement {
            Checks.atMost("the announcement", text.length(), MAX_CHARS, "characters");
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
