package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.transport.internal.wire.TokenBucket;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Decides how far a report may move the frontier, where every new player starts and which never moves back. It moves no
 * faster than a game at the top warp could move it, or than the host allows, and not at all for a clock that is absurdly far ahead.
 */
final class FrontierLimiter {
    /** A minute at that speed can come at once, since reports do not come evenly. */
    private static final int BURST_SECONDS = 60;
    /** More than an hour at the top warp ahead is absurd. */
    private static final int HORIZON_SECONDS = 3600;

    private final double horizonSeconds;
    private final TokenBucket simSeconds;

    FrontierLimiter(double topWarp, double hostsBound, long now) {
        double speed = Math.min(topWarp, hostsBound);
        this.horizonSeconds = topWarp * HORIZON_SECONDS;
        this.simSeconds = new TokenBucket(speed, speed * BURST_SECONDS, now);
    }

    /** The time that a report counts for. */
    Instant admit(CraftReport report, @Nullable Instant frontier, long now) {
        Instant time = report.subspaceTime();
        if (frontier == null || !time.isAfter(frontier)) {
            return time;
        }
        Duration lead = Duration.between(frontier, time);
        double seconds = lead.getSeconds() + lead.getNano() / 1e9;
        if (seconds > horizonSeconds) {
            return frontier;
        }
        if (simSeconds.take(seconds, now)) {
            return time;
        }
        long left = (long) simSeconds.left(now);
        return simSeconds.take((double) left, now) ? frontier.plusSeconds(left) : frontier;
    }
}
