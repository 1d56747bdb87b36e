package dev.waystation.protocol.relay;

import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the hub keeps about one dock.
 *
 * @param parked the craft in the hub's custody, if any
 * @param stackCopy what an empty-seat reclaim would grant; never sent to players
 * @param partedAt the sim time from which the latch runs
 */
public record DockSnapshot(
        DockRecord record,
        Set<Flag> flags,
        @Nullable Parked parked,
        @Nullable Cargo stackCopy,
        @Nullable Instant partedAt) {
    public DockSnapshot {
        Objects.requireNonNull(record, "record");
        Set<Flag> ordered = EnumSet.noneOf(Flag.class);
        ordered.addAll(flags);
        flags = Collections.unmodifiableSet(ordered);
    }

    /** Requests that wait for the owner ({@code ASK}), chips that are owed ({@code NOTICE}), and how a dock is ending. */
    public enum Flag {
        UNDOCK_ASK,
        RELEASE_ASK,
        /** The guest was offline when the release was asked for. */
        RELEASE_AS_PARCEL,
        TRANSFER_ASK,
        /** The craft going home was released in its owner's absence, so no latch follows. */
        PARCEL,
        /** The dock has failed, and the guest's next step ends it. */
        ABORTED,
        /** It timed out or was called off. On a stack that stands, its guest has started afresh and rides no more. */
        CANCELLED,
        DOCK_NOTICE,
        UNDOCK_REFUSED_NOTICE,
        RECLAIM_NOTICE,
        DECLINE_NOTICE,
        /** Never stored: the hub adds it for the first player whose claim a latch refuses. */
        LATCH_NOTICE
    }

    /** Where a parked craft is going. */
    public enum Leg {
        TO_FUSE,
        HOME,
        TO_NEW_OWNER
    }

    /** A craft of which the hub has the only copy. */
    public record Parked(Leg leg, Cargo cargo) {
        public Parked {
            Objects.requireNonNull(leg, "leg");
            Objects.requireNonNull(cargo, "cargo");
        }
    }

    /** A dock with nothing but its identity. */
    public static DockSnapshot of(DockRecord record) {
        return new DockSnapshot(record, Set.of(), null, null, null);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** The craft that is parked on this leg, if one is. */
    public @Nullable Cargo cargo(Leg leg) {
        return parked != null && parked.leg == leg ? parked.cargo : null;
    }
}
