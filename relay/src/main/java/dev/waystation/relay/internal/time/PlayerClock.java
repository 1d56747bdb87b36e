package dev.waystation.relay.internal.time;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Chip;
import dev.waystation.relay.CoWarp;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Peer;
import dev.waystation.relay.RendezvousStatus;
import dev.waystation.relay.RendezvousStatus.Arm;
import dev.waystation.relay.RendezvousStatus.Proposal;
import dev.waystation.relay.RendezvousStatus.Seat;
import dev.waystation.relay.WarpWorld;
import dev.waystation.relay.internal.ghost.ActiveCraft;
import dev.waystation.relay.internal.ghost.Peers;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One player's clock among the others: who is coupled to it, what it is heading for, and the rate that follows. */
public final class PlayerClock {
    private final WarpWorld world;
    private final Tuning settings;
    private final List<Chip> chips = new ArrayList<>();
    private final RendezvousDriver rendezvous;
    private Function<String, @Nullable Peer> findPlayer = owner -> null;
    private CoWarp lastCoWarp = CoWarp.NONE;
    /** The player being caught up with, as last seen. */
    private @Nullable Peer syncTarget;

    public PlayerClock(WarpWorld world, Tuning settings) {
        this.world = world;
        this.settings = settings;
        this.rendezvous = new RendezvousDriver(world, settings, chips::add);
    }

    public boolean propose(String owner, Instant tau, double distance) {
        return arm(new Arm(owner, tau, distance, true, false, 0));
    }

    public boolean accept() {
        Proposal proposal = status().proposal();
        return proposal != null
                && !proposal.blocked()
                && arm(new Arm(proposal.owner(), proposal.tau(), proposal.distance(), false, false, 0));
    }

    public void cancel() {
        rendezvous.cancel();
        syncTarget = null;
    }

    public boolean brakeDown() {
        return moveBrake(brake -> {
            double from = brake > 0 ? brake : effectiveWarp(lastCoWarp);
            return settings.ladder.stream().filter(rung -> rung < from).reduce(settings.ladder.get(0), Math::max);
        });
    }

    public boolean brakeUp() {
        return moveBrake(brake -> settings.ladder.stream()
                .filter(rung -> brake > 0 && rung > brake)
                .findFirst()
                .orElse(0.0));
    }

    public boolean syncTo(String owner) {
        Peer peer = findPlayer.apply(owner);
        if (peer == null
                || lastCoWarp.coupled()
                || status().coasting()
                || Peers.secondsBehind(peer, world.now()) >= 0) {
            return false;
        }
        syncTarget = peer;
        world.unpause();
        return true;
    }

    public RendezvousStatus status() {
        return rendezvous.status(syncTarget != null);
    }

    /** Takes this tick's step. A sync looks its target up in {@code anyPlayer}, who need have no craft in sight. */
    public List<Chip> drive(List<Peer> peers, Function<String, @Nullable Peer> anyPlayer) {
        findPlayer = anyPlayer;
        if (syncTarget != null) {
            driveSync(Objects.requireNonNullElse(findPlayer.apply(syncTarget.owner()), syncTarget));
        }
        rendezvous.drive(peers, syncTarget != null);
        List<Chip> raised = List.copyOf(chips);
        chips.clear();
        return raised;
    }

    public CoWarp computeCoWarp(List<Peer> peers, Map<String, String> previous) {
        CraftState anchor = ActiveCraft.anchor(world);
        RendezvousStatus status = status();
        Arm arm = status.arm();

        Map<String, String> coupled = new LinkedHashMap<>();
        Map<String, String> vanished = new LinkedHashMap<>(previous);
        List<String> clampedBy = new ArrayList<>();
        List<String> joined = new ArrayList<>();
        List<String> released = new ArrayList<>();
        double minWarp = Double.POSITIVE_INFINITY;
        for (Peer peer : peers) {
            boolean was = vanished.remove(peer.owner()) != null;
            boolean mutual = arm != null && peer.armed() && peer.owner().equals(arm.target());
            boolean is = anchor != null
                    && settings.sameSubspace(world.now(), peer.report().subspaceTime())
                    && (mutual || (peer.report().effWarp() > 0 && withinGate(anchor, peer, was)))
                    && world.acceptsCoupling(peer.owner());
            if (is) {
                coupled.put(peer.owner(), peer.handle());
            }
            boolean exempt = mutual && (status.coasting() || (arm != null && Arms.seatsWith(arm, peer)));
            if (is && !exempt) {
                clampedBy.add(peer.owner());
                minWarp = Math.min(minWarp, peer.report().effWarp());
            }
            if (is != was && !mutual) {
                (is ? joined : released).add(peer.handle());
            }
        }
        released.addAll(vanished.values());
        return new CoWarp(
                coupled, clampedBy, List.copyOf(coupled.values()), clampedBy.isEmpty() ? 0 : minWarp, joined, released);
    }

    /** The rate at which the world should run its next tick. */
    public double effectiveWarp(CoWarp coWarp) {
        lastCoWarp = coWarp;
        RendezvousStatus status = status();
        Arm arm = status.arm();
        double rate = world.paused() ? 0 : world.selectedWarp();
        if (ActiveCraft.of(world) != null) {
            rate = flownRate(rate, status);
        }
        rate = capped(rate, coWarp.minWarp());
        return coWarp.coupled() || arm != null ? Math.min(rate, settings.stepCap()) : rate;
    }

    private double flownRate(double selected, RendezvousStatus status) {
        if (status.hold() || world.paused()) {
            return 0;
        }
        Arm arm = status.arm();
        Instant driveTo = syncTarget == null ? null : syncTarget.report().subspaceTime();
        if (arm != null && status.coasting()) {
            driveTo = arm.tau();
        }
        double rate = driveTo == null ? selected : settings.topWarp();
        if (arm != null && status.seat() == Seat.COPILOT) {
            rate = capped(status.partnerRate() > 0 ? settings.topWarp() : rate, arm.brake());
        }
        rate = capped(rate, status.partnerRate());
        rate = Math.min(world.thrusting() ? Math.min(rate, settings.burnCap) : rate, world.warpLimit());
        return driveTo == null ? rate : Math.min(rate, rampTo(driveTo));
    }

    private double rampTo(Instant time) {
        double left = SimTime.secondsBetween(world.now(), time);
        return Math.max(1, left / (settings.rampTicks * settings.tickSeconds));
    }

    private static double capped(double rate, double ceilingOrZero) {
        return ceilingOrZero > 0 ? Math.min(rate, ceilingOrZero) : rate;
    }

    private boolean withinGate(CraftState anchor, Peer peer, boolean wasCoupled) {
        Ghost nearest = Peers.nearest(peer, anchor);
        return nearest != null
                && nearest.motion().r().distanceTo(anchor.r())
                        <= (wasCoupled ? settings.stayRange : settings.couplingRange)
                && nearest.motion().v().distanceTo(anchor.v())
                        <= (wasCoupled ? settings.staySpeed : settings.couplingSpeed);
    }

    private void driveSync(Peer target) {
        syncTarget = target;
        if (Peers.secondsBehind(target, world.now()) >= 0) {
            syncTarget = null;
            world.selectWarp(1);
            chips.add(new Chip(Chip.Kind.SYNCED, target.handle(), ""));
        }
    }

    private boolean arm(Arm arm) {
        // Built now so that a bad value fails here, not in some later tick's report.
        CraftReport.Rendezvous checked = describe(arm, 0);
        if (checked.target().isEmpty() || !checked.tau().isAfter(world.now())) {
            return false;
        }
        Arm old = status().arm();
        rendezvous.set(arm, old != null && old.target().equals(arm.target()) && status().coasting());
        return true;
    }

    private boolean moveBrake(UnaryOperator<Double> move) {
        RendezvousStatus status = status();
        Arm arm = status.arm();
        if (arm == null || status.seat() != Seat.COPILOT) {
            return false;
        }
        rendezvous.brake(move.apply(arm.brake()));
        return true;
    }

    /** This player's side of the rendezvous, as their report gives it. */
    public CraftReport.Rendezvous published() {
        RendezvousStatus status = status();
        Arm arm = status.arm();
        return arm == null
                ? new CraftReport.Rendezvous("", CraftReport.Rendezvous.NO_TIME, 0, false, 0, world.thrusting())
                : describe(arm, status.publishedRate());
    }

    private CraftReport.Rendezvous describe(Arm arm, double rate) {
        return new CraftReport.Rendezvous(
                arm.target(), arm.tau(), arm.distance(), arm.initiator(), rate, world.thrusting());
    }

    String syncTarget() {
        return syncTarget == null ? "" : syncTarget.owner();
    }

    public RendezvousDriver rendezvous() {
        return rendezvous;
    }
}
