package dev.waystation.protocol.relay;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A player's whole fleet at one instant of their own clock. A craft that is left out no longer exists.
 *
 * @param effWarp the rate of their clock after every clamp; 0 when paused or held
 * @param paused a deliberate pause, as distinct from a hold
 */
public record CraftReport(
        String owner,
        Instant subspaceTime,
        List<CraftState> crafts,
        long activeCraftId,
        double effWarp,
        boolean paused,
        Rendezvous rendezvous,
        WarpWish wish) {
    public static final int MAX_CRAFTS = 1024;

    public CraftReport {
        Checks.text("owner", owner);
        Objects.requireNonNull(subspaceTime, "subspaceTime");
        crafts = Checks.list("crafts", crafts, MAX_CRAFTS);
        Checks.finite("effWarp", effWarp);
        Objects.requireNonNull(rendezvous, "rendezvous");
        Objects.requireNonNull(wish, "wish");
    }

    /** The report of a player who runs at 1× and takes no part in shared time. */
    public static CraftReport of(String owner, Instant subspaceTime, List<CraftState> crafts) {
        return new CraftReport(owner, subspaceTime, crafts, 0, 1, false, Rendezvous.NONE, WarpWish.NONE);
    }

    /** The first craft with the active id, otherwise the first craft. Empty only when the fleet is. */
    public Optional<CraftState> activeCraft() {
        for (CraftState craft : crafts) {
            if (craft.id() == activeCraftId) {
                return Optional.of(craft);
            }
        }
        return crafts.stream().findFirst();
    }

    /**
     * A player's side of a rendezvous.
     *
     * @param target the owner that they are armed toward; empty when unarmed
     * @param tau the agreed time of the encounter
     * @param ca the predicted distance at {@code tau}
     * @param rate the ceiling that their seat asks for; 0 for none
     * @param burning one of their craft is thrusting, armed or not
     */
    public record Rendezvous(String target, Instant tau, double ca, boolean initiator, double rate, boolean burning) {
        /** The {@code tau} of a player who is not armed. */
        public static final Instant NO_TIME = Instant.parse("0001-01-01T00:00:00Z");

        public static final Rendezvous NONE = new Rendezvous("", NO_TIME, 0, false, 0, false);

        public Rendezvous {
            Checks.text("rendezvous target", target);
            Objects.requireNonNull(tau, "rendezvous tau");
            Checks.finite("rendezvous ca", ca);
            Checks.finite("rendezvous rate", rate);
        }
    }

    /**
     * What a player would do if nobody slowed them. Clamped rates alone could only ever fall.
     *
     * @param rate their rate before coupling; 0 when they do not say
     * @param clampedBy the owners whose rates bind them
     * @param syncTarget the owner whose time they are catching up with; empty for none
     */
    public record WarpWish(double rate, List<String> clampedBy, String syncTarget) {
        public static final int MAX_CLAMPS = 64;
        public static final WarpWish NONE = new WarpWish(0, List.of(), "");

        public WarpWish {
            Checks.finite("wish rate", rate);
            clampedBy = Checks.list("wish clampedBy", clampedBy, MAX_CLAMPS);
            clampedBy.forEach(owner -> Checks.text("wish clampedBy", owner));
            Checks.text("wish syncTarget", syncTarget);
        }
    }
}
