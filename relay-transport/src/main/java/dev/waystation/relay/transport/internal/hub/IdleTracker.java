package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How long a player's game has said nothing, and how long it may. Times are monotonic nanoseconds. */
final class IdleTracker {
    private static final long AWAY_NANOS = SECONDS.toNanos(60);
    private static final long DROP_NANOS = MINUTES.toNanos(10);
    private static final long EXTENSION_NANOS = MINUTES.toNanos(2);
    private static final Duration PAST_ENCOUNTER = Duration.ofMinutes(5);

    /** What another player would lose if this one were dropped, and the longest silence that it excuses. */
    enum Commitment {
        NONE(0),
        DOCK(HOURS.toNanos(2)),
        RENDEZVOUS(HOURS.toNanos(4));

        private final long limitNanos;

        Commitment(long limitNanos) {
            this.limitNanos = limitNanos;
        }

        static Commitment of(PresenceTable.@Nullable Row row, boolean docked, PresenceTable presences) {
            if (docked || row == null) {
                return docked ? DOCK : NONE;
            }
            PresenceTable.Row partner = presences.row(row.rendezvous.target());
            if (partner == null
                    || partner.equals(row)
                    || !partner.rendezvous.target().equals(row.presence().owner())) {
                return NONE;
            }
            // A silent player's clock stands still, so the partner's has to tell when the encounter is over.
            Instant over = row.rendezvous.tau().plus(PAST_ENCOUNTER);
            return isPast(row, over) || isPast(partner, over) ? NONE : RENDEZVOUS;
        }

        private static boolean isPast(PresenceTable.Row row, Instant time) {
            return row.clock != null && row.clock.isAfter(time);
        }
    }

    private long heardAt;
    private long allowedNanos = DROP_NANOS;

    IdleTracker(long now) {
        heardAt = now;
    }

    void heard(long now) {
        heardAt = now;
        allowedNanos = DROP_NANOS;
    }

    long nanos(long now) {
        return now - heardAt;
    }

    boolean isAway(long now) {
        return nanos(now) > AWAY_NANOS;
    }

    /** Keeps the end two minutes off while the commitment lasts. It never brings the end forward. */
    void reprieve(Commitment commitment, long now) {
        allowedNanos = Math.max(allowedNanos, Math.min(nanos(now) + EXTENSION_NANOS, commitment.limitNanos));
    }

    boolean isTooLong(long now) {
        return nanos(now) >= allowedNanos;
    }
}
