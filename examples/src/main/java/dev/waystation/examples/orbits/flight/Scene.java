package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.world.Burn;
import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Motion;
import dev.waystation.relay.RelayFrame;
import dev.waystation.relay.RosterEntry;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * All that a pilot can see after one tick. It is immutable, so another thread may draw it.
 *
 * @param craft empty while the player's ship rides in another's stack
 * @param guest the player whose ship rides in this one's stack
 * @param target the owner of the ship that is aimed at; empty for none
 * @param arrival when the autopilot's coast ends
 * @param news what happened in this tick, in words for the player
 */
public record Scene(
        Instant time,
        RelayFrame frame,
        List<Ghost> ghosts,
        List<RosterEntry> roster,
        Optional<Craft> craft,
        Optional<RosterEntry> guest,
        Burn burn,
        double selectedWarp,
        boolean paused,
        String target,
        Autopilot.Phase autopilot,
        Optional<Instant> arrival,
        List<String> news) {

    /** Those who are here first, and then by name. */
    public static final Comparator<RosterEntry> ROSTER_ORDER =
            Comparator.comparing(RosterEntry::status).thenComparing(RosterEntry::handle);

    static RosterEntry entryOf(String owner, String handle, List<RosterEntry> roster) {
        return roster.stream()
                .filter(entry -> entry.owner().equals(owner))
                .findFirst()
                .orElse(new RosterEntry(owner, handle, Status.OFFLINE, Optional.empty()));
    }

    public Optional<RosterEntry> player(String owner) {
        return roster.stream().filter(entry -> entry.owner().equals(owner)).findFirst();
    }

    public Optional<Ghost> ghostOf(String owner) {
        return ghosts.stream().filter(ghost -> ghost.owner().equals(owner)).findFirst();
    }

    /** The player in whose stack this one's ship rides. */
    public Optional<RosterEntry> carrier() {
        return frame.riding().map(riding -> entryOf(riding.owner(), riding.handle(), roster));
    }

    /** Where the player's ship is, whoever flies it. */
    public Optional<Motion> position() {
        return craft.map(Craft::motion)
                .or(() -> frame.riding()
                        .flatMap(riding -> ghostOf(riding.owner()))
                        .map(Ghost::motion));
    }

    /** The distance to the target's ship, if both are in sight. */
    public Optional<Double> range() {
        return position()
                .flatMap(mine -> ghostOf(target).map(ghost -> ghost.motion().r().distanceTo(mine.r())));
    }

    /** Whether the target's ship is near enough to dock with. */
    public boolean isTargetNear() {
        return range().filter(range -> range < Autopilot.APPROACH_RANGE).isPresent();
    }

    /** How far a player's clock is ahead of this one's; 0 if that is not known. */
    public long secondsAhead(String owner) {
        return player(owner)
                .flatMap(RosterEntry::clockGap)
                .map(gap -> gap.plusMillis(500).toSeconds())
                .orElse(0L);
    }

    /** Why the session is over, if it is, and what the player can do about a save that was refused. */
    public Optional<String> ending() {
        return frame.ended()
                .map(why -> why.message()
                        + (why.cause() == Refusal.Cause.STALE_SAVE || why.cause() == Refusal.Cause.FOREIGN_SAVE
                                ? " To begin a new game under this name, start Orbits with --afresh."
                                : ""));
    }
}
