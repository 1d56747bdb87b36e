package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.internal.ghost.Peers;
import dev.waystation.relay.internal.time.PlayerClock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One player's clock among the others: coupling, rendezvous and sync. For the game's thread.
 *
 * <p>Only a game that does without {@link Relay} needs this type. It calls {@link #drive}, {@link #computeCoWarp} and
 * {@link #effectiveWarp} each tick, in that order.
 */
public final class SharedTime implements TimeControls {
    final PlayerClock clock;

    public SharedTime(WarpWorld world, RelaySettings settings) {
        this.clock = new PlayerClock(world, settings.tuning);
    }

    @Override
    public boolean propose(String owner, Instant tau, double distance) {
        return clock.propose(owner, tau, distance);
    }

    @Override
    public boolean accept() {
        return clock.accept();
    }

    @Override
    public void cancel() {
        clock.cancel();
    }

    @Override
    public boolean brakeDown() {
        return clock.brakeDown();
    }

    @Override
    public boolean brakeUp() {
        return clock.brakeUp();
    }

    @Override
    public boolean syncTo(String owner) {
        return clock.syncTo(owner);
    }

    @Override
    public RendezvousStatus status() {
        return clock.status();
    }

    /** Takes this tick's step of the sync and the rendezvous, and returns the chips raised since the last. */
    public List<Chip> drive(List<Peer> peers) {
        return clock.drive(peers, owner -> Peers.among(peers, owner));
    }

    /**
     * Decides who is coupled.
     *
     * @param previous the last tick's {@link CoWarp#coupledOwners}
     */
    public CoWarp computeCoWarp(List<Peer> peers, Map<String, String> previous) {
        return clock.computeCoWarp(peers, previous);
    }

    /** The rate at which the world should run its next tick. */
    public double effectiveWarp(CoWarp coWarp) {
        return clock.effectiveWarp(coWarp);
    }

    /** This player's side of the rendezvous, as their report gives it. */
    public CraftReport.Rendezvous published() {
        return clock.published();
    }
}
