package dev.waystation.examples.orbits.flight;

import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.RendezvousStatus;
import dev.waystation.relay.RosterEntry;
import java.time.Duration;
import java.util.Comparator;

/**
 * Company for a player who is alone. It keeps up with their clock, accepts every rendezvous, lets them set the warp, and
 * hands a stack back after a short turn at the controls. A visitor also flies to the others and docks.
 */
public final class ScriptedPilot implements Pilot {
    private static final String MARK = " (bot)";
    private static final long TICKS_PER_THOUGHT = Duration.ofSeconds(1).dividedBy(Flight.TICK);
    private static final double HEADROOM = 5;
    private static final int THOUGHTS_PER_TURN = 5;
    /** Two who set off at once would each aim at an orbit that the other has left, so the higher waits this many thoughts. */
    private static final int COURTESY = 30;
    /** Well inside the 120 s within which two players can meet. */
    private static final long MAX_LAG_SECONDS = 45;

    private final boolean visits;
    private long ticks;
    private int thoughtsWithGuest;
    private int thoughtsOfWaiting;

    private ScriptedPilot(boolean visits) {
        this.visits = visits;
    }

    /** Waits to be visited. Give it a {@link #handle}. */
    public static ScriptedPilot companion() {
        return new ScriptedPilot(false);
    }

    /** Stands in for a person. */
    public static ScriptedPilot visitor() {
        return new ScriptedPilot(true);
    }

    /** The handle by which people and other scripts can tell a companion. */
    public static String handle(String name) {
        return name + MARK;
    }

    @Override
    public void fly(Scene scene, Controls controls) {
        if (!visits && scene.carrier().isEmpty()) {
            // The lowest wish among partners wins, so to wish for a little more than the rate is to leave them the
            // choice.
            boolean led = scene.frame().rendezvous().arm() == null
                    && scene.frame().partners().stream().anyMatch(handle -> !handle.endsWith(MARK));
            controls.selectWarp(led ? HEADROOM * Math.max(1, scene.frame().warp()) : 1);
        }
        if (scene.frame().ready() && ++ticks % TICKS_PER_THOUGHT == 0) {
            think(scene, controls);
        }
    }

    private void think(Scene scene, Controls controls) {
        RendezvousStatus rendezvous = scene.frame().rendezvous();
        thoughtsWithGuest = scene.guest().isPresent() ? thoughtsWithGuest + 1 : 0;
        if (thoughtsWithGuest == THOUGHTS_PER_TURN) {
            thoughtsWithGuest = 0;
            controls.order(scene.guest().filter(ScriptedPilot::isHere).isPresent() ? Order.TRANSFER : Order.PART);
        } else if (scene.carrier().filter(carrier -> !isHere(carrier)).isPresent()) {
            controls.order(Order.RECLAIM);
        } else if (rendezvous.proposal() != null && !rendezvous.proposal().blocked()) {
            controls.order(Order.RENDEZVOUS);
        } else if (!rendezvous.coasting() && scene.autopilot() == Autopilot.Phase.OFF) {
            scene.roster().stream()
                    .filter(player ->
                            isHere(player) && (visits || !player.handle().endsWith(MARK)))
                    .max(Comparator.comparingLong(player -> lagBehind(player.owner(), scene)))
                    .ifPresent(leader -> seek(leader.owner(), scene, controls));
        }
    }

    private void seek(String owner, Scene scene, Controls controls) {
        boolean free = scene.craft().isPresent() && scene.guest().isEmpty();
        if (lagBehind(owner, scene) > 0 && scene.frame().partners().isEmpty()) {
            controls.aimAt(owner);
            controls.order(Order.SYNC);
        } else if (visits && free && !scene.target().equals(owner)) {
            controls.aimAt(owner);
        } else if (visits && free && (isBelowTarget(scene) || scene.isTargetNear() || ++thoughtsOfWaiting > COURTESY)) {
            thoughtsOfWaiting = 0;
            controls.order(scene.isTargetNear() ? Order.DOCK : Order.RENDEZVOUS);
        }
    }

    private static boolean isBelowTarget(Scene scene) {
        double height = scene.position().map(own -> own.r().length()).orElse(0.0);
        return scene.ghostOf(scene.target())
                .filter(ghost -> ghost.motion().r().length() > height)
                .isPresent();
    }

    /** 0 unless it is worth a sync, so that clocks which are nearly level do not make the script change its mind. */
    private static long lagBehind(String owner, Scene scene) {
        return scene.secondsAhead(owner) > MAX_LAG_SECONDS ? scene.secondsAhead(owner) : 0;
    }

    private static boolean isHere(RosterEntry player) {
        return player.status() != Status.OFFLINE;
    }
}
