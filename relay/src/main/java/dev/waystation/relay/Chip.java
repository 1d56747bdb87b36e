package dev.waystation.relay;

/**
 * A one-off notice for the player.
 *
 * @param handle the other player, as they named themselves, so escape it; empty if there is none
 * @param detail more words for the player; often empty
 */
public record Chip(Kind kind, String handle, String detail) {
    /** What happened. */
    public enum Kind {
        /** The two now share a clock. */
        COUPLED,
        UNCOUPLED,
        /** This player has caught up with the other's time. */
        SYNCED,
        /** The other player has caught up with this one's time. */
        SYNC_ARRIVED,
        RENDEZVOUS_PROPOSED,
        RENDEZVOUS_ARRIVED,
        /** The pair is still far apart, and coasts on to the next encounter. */
        RENDEZVOUS_WAYPOINT,
        RENDEZVOUS_CANCELLED,
        /** The predicted encounter has got much worse. */
        RENDEZVOUS_DEGRADED,
        DOCKED,
        UNDOCKED,
        /** The stack has changed hands, in either direction. */
        TRANSFERRED,
        /** The craft is back, having been released while this player was offline. */
        PARCEL_RETURNED,
        /** The guest took the stack while this player was offline. */
        CONTROL_RECLAIMED,
        UNDOCK_REFUSED,
        RELEASE_REFUSED,
        TRANSFER_REFUSED,
        /** A pair that has just parted touched again, and did not dock. */
        LATCHED,
        /** The stack that the player rode in no longer exists. */
        DOCK_LOST,
        /** The guest's game refused the dock. */
        DOCK_DECLINED,
        /** The dock timed out, was called off or would not fuse. The guest has their craft back. */
        DOCK_CANCELLED,
        /** A craft could not be decoded. The hub keeps it. */
        UNREADABLE_CRAFT,
        /** The game could not save. Hand-overs wait until it can. */
        SAVE_FAILED,
        /** The hub cannot store a hand-over, so a craft may be in neither game for now. It is not lost. */
        HAND_OVER_DELAYED,
        /** That hand-over has gone through. */
        HAND_OVER_RESUMED,
        /** The owner has not served an undock in time, so the guest may reclaim the stack. */
        UNDOCK_OVERDUE,
        /** The hub had lost moves that this save holds, as after a restored backup, and has taken the save's word. */
        WORLD_RESTORED,
        /** The detail is a message from the world's host. */
        ANNOUNCEMENT
    }
}
