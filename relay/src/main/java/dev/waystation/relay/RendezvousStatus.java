package dev.waystation.relay;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A player's rendezvous, for the screen.
 *
 * @param hold the player leads, and stands still until the partner catches up
 * @param partnerRate the ceiling that the partner's seat asks for; 0 for none, as with {@code publishedRate}
 */
public record RendezvousStatus(
        @Nullable Arm arm,
        @Nullable Proposal proposal,
        boolean coasting,
        boolean hold,
        boolean partnerAway,
        boolean degraded,
        Seat seat,
        double partnerRate,
        double publishedRate,
        RateHolder rateHolder,
        Wait waitingFor) {
    public static final RendezvousStatus NONE =
            new RendezvousStatus(null, null, false, false, false, false, Seat.NONE, 0, 0, RateHolder.NONE, Wait.NONE);

    /**
     * The player's side of an agreement to meet. Never saved.
     *
     * @param terminal the two have arrived, and share a clock until they dock or cancel
     * @param brake the copilot's ceiling; 0 while following
     */
    public record Arm(String target, Instant tau, double distance, boolean initiator, boolean terminal, double brake) {}

    /**
     * Another player's proposal.
     *
     * @param blocked the clocks are too far apart, so the one behind must sync first
     * @param aheadBySeconds when blocked, the viewer's time less theirs
     */
    public record Proposal(
            String owner,
            String handle,
            String craftName,
            Instant tau,
            double distance,
            boolean blocked,
            double aheadBySeconds) {}

    /** In the terminal phase the pilot chooses the rate and the copilot can brake. */
    public enum Seat {
        NONE,
        PILOT,
        COPILOT
    }

    /** Whose choice sets the rate. */
    public enum RateHolder {
        NONE,
        YOU,
        PARTNER_PAUSED,
        PARTNER_BURNING,
        FOLLOWING,
        PARTNER_BRAKING
    }

    /** Why an armed player is not coasting yet. */
    public enum Wait {
        NONE,
        SELF,
        GAP,
        PARTNER
    }
}
