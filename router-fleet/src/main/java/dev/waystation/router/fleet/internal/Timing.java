package dev.waystation.router.fleet.internal;

import java.time.Duration;

/**
 * How quickly a fleet notices things.
 *
 * @param interval the time between two renewals of the lease, and between two looks at the other routers
 * @param stale how long a router may be silent and still be sent new sessions
 * @param lease how long a silent router's sessions stay in the directory
 * @param answer how long a player waits for a search
 */
record Timing(Duration interval, Duration stale, Duration lease, Duration answer) {
    static final Timing DEFAULT =
            new Timing(Duration.ofSeconds(1), Duration.ofSeconds(3), Duration.ofSeconds(10), Duration.ofSeconds(1));

    /** How long a router must have been silent before a session that it says it holds may move: a renewal and a half. */
    Duration presumedDead() {
        return stale.dividedBy(2);
    }
}
