package dev.waystation.router.testkit.simulation;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a member saw happen in its session. A player is named by its {@linkplain Seat#player first seat}. */
sealed interface Event {
    boolean isFor(Seat seat);

    record Joined(Seat who) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.player.equals(who);
        }
    }

    record Left(Seat who) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.player.equals(who);
        }
    }

    record Presence(Seat who, boolean away) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.stock && !seat.player.equals(who);
        }
    }

    /** A player's game has started again, and this is the record of its new life. */
    record Rejoined(Seat life) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.stock && !seat.player.equals(life.player);
        }
    }

    record NewOwner(Seat who) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.stock;
        }
    }

    /** Those of a member, or with null those of the session. */
    record Properties(@Nullable Seat of, Map<String, String> values) implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return !seat.stock;
        }
    }

    /**
     * A message that its sender's client accepted.
     *
     * @param number its place among those of its sender, in all its lives
     * @param target null for a broadcast
     * @param dueTo those for whom it is meant, and who are known to have joined before it was sent
     */
    record Letter(Seat from, int number, @Nullable Seat target, boolean echo, long checksum, List<Seat> dueTo)
            implements Event {
        @Override
        public boolean isFor(Seat seat) {
            return target == null ? echo || !seat.player.equals(from.player) : seat.player.equals(target);
        }

        @Override
        public String toString() {
            return "message " + number + " of " + from;
        }
    }
}
