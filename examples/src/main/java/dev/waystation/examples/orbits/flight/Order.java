package dev.waystation.examples.orbits.flight;

/** What a pilot can ask for, apart from thrust. */
public enum Order {
    WARP_UP,
    WARP_DOWN,
    PAUSE,
    NEXT_TARGET,
    /** Warps forward to the target's time. */
    SYNC,
    /** Accepts an invitation if there is one, and otherwise flies to the target. */
    RENDEZVOUS,
    DOCK,
    /** Stops the autopilot, a rendezvous and a sync. */
    CANCEL,
    /** Undocks a rider, or releases the guest of a stack. */
    PART,
    TRANSFER,
    RECLAIM,
    /** Refuses to share a clock or to dock with the target, or lifts that. */
    BLOCK,
    SAVE
}
