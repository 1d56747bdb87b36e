package dev.waystation.router.testkit.simulation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a member saw happen in its session. */
sealed interface Event {
    boolean isFor(Seat seat);

    record Joined(Seat who) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.equals(who);
        }
    }

    record Left(Seat who) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.equals(who);
        }
    }

    /**
     * A message that its sender's client accepted.
     *
     * @param number its place among those of its sender
     * @param target null for a broadcast
     * @param dueTo those for whom it is meant, and who are known to have joined before it was sent
     */
    record Letter(Seat from, int number, @Nullable Seat target, boolean echo, long checksum, List<Seat> dueTo)
            implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return target == null ? echo || !seat.equals(from) : seat.equals(target);
        }

        @Override
        public String toString() {
            return "message " + number + " of " + from;
        }
    }
}
