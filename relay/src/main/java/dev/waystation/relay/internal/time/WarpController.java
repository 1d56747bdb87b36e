package dev.waystation.relay.internal.time;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftReport.WarpWish;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.relay.Chip;
import dev.waystation.relay.CoWarp;
import dev.waystation.relay.Peer;
import dev.waystation.relay.RendezvousStatus;
import dev.waystation.relay.Ride;
import dev.waystation.relay.WarpWorld;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.session.HubSession;
import dev.waystation.relay.internal.session.RemotePlayers;
import dev.waystation.relay.internal.settings.Tuning;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shared time of the per-tick call: it lets coupled players speed up together, and keeps them in one subspace. */
public final class WarpController {
    /** The share of the subspace window by which a player may lead a partner's last report. */
    private static final double MAX_LEAD = 0.9;

    private final PlayerClock time;
    private final WarpWorld world;
    private final Tuning settings;
    private final RemotePlayers others;
    private final String me;
    private final Set<String> syncingToMe = new HashSet<>();
    private CoWarp coWarp = CoWarp.NONE;
    private WarpWish wish = WarpWish.NONE;

    public WarpController(WarpWorld world, Tuning settings, HubSession session, PlayerClock time) {
        this.world = world;
        this.settings = settings;
        this.others = session.others;
        this.me = session.me();
        this.time = time;
    }

    public CoWarp coWarp() {
        return coWarp;
    }

    public WarpWish wish() {
        return wish;
    }

    public void couple(List<Peer> peers, List<DockRecord> docks, List<Chip> chips) {
        // First, or a partner who has disarmed on docking would pass for one who has cancelled.
        endRendezvousIfDocked(docks);
        List<Peer> live =
                peers.stream().filter(peer -> others.isLive(peer.owner())).toList();
        chips.addAll(time.drive(live, others::withoutCraft));
        coWarp = time.computeCoWarp(live, coWarp.coupledOwners());
        coWarp.newlyCoupled().forEach(handle -> chips.add(new Chip(Chip.Kind.COUPLED, handle, "")));
        coWarp.released().forEach(handle -> chips.add(new Chip(Chip.Kind.UNCOUPLED, handle, "")));
        greetArrivals(chips);
    }

    /** Tells the player of each one who has finished catching up with them. */
    private void greetArrivals(List<Chip> chips) {
        syncingToMe.removeIf(owner -> !others.isLive(owner));
        others.liveReports().forEach(report -> {
            String owner = report.owner();
            if (!me.isEmpty() && report.wish().syncTarget().equals(me)) {
                syncingToMe.add(owner);
            } else if (syncingToMe.remove(owner) && settings.sameSubspace(world.now(), report.subspaceTime())) {
                chips.add(new Chip(Chip.Kind.SYNC_ARRIVED, others.handle(owner), ""));
            }
        });
    }

    private void endRendezvousIfDocked(List<DockRecord> docks) {
        RendezvousStatus.Arm arm = time.status().arm();
        if (arm != null
                && docks.stream()
                        .anyMatch(record -> record.isIn(DockPhase.ACTIVE)
                                && record.other(me).player().equals(arm.target()))) {
            time.rendezvous().set(null, false);
        }
    }

    /** The rate for the next tick, given the docks as this tick has left them. */
    public double warp(@Nullable Ride riding, List<DockRecord> docks) {
        endRendezvousIfDocked(docks);
        if (riding != null && others.isLive(riding.owner())) {
            coWarp = coWarp.withDockCoupling(riding);
        }
        List<String> clampedBy =
                coWarp.clampedBy().stream().limit(WarpWish.MAX_CLAMPS).toList();
        wish = new WarpWish(time.effectiveWarp(withMinWarp(0)), clampedBy, time.syncTarget());
        coWarp = withMinWarp(lowestWish());
        return Math.min(time.effectiveWarp(coWarp), leadCap());
    }

    public void stop() {
        time.cancel();
        coWarp = CoWarp.NONE;
    }

    private CoWarp withMinWarp(double rate) {
        return new CoWarp(
                coWarp.coupledOwners(),
                coWarp.clampedBy(),
                coWarp.partners(),
                rate,
                coWarp.newlyCoupled(),
                coWarp.released());
    }

    /** The lowest rate that anyone wants, along every chain of coupled players. */
    private double lowestWish() {
        Set<String> seen = new HashSet<>(Set.of(me));
        Deque<String> open = new ArrayDeque<>(coWarp.clampedBy());
        double lowest = 0;
        while (!open.isEmpty()) {
            String owner = open.remove();
            CraftReport report = others.report(owner);
            if (report != null && clamps(report) && seen.add(owner)) {
                double rate = report.wish().rate() > 0 ? report.wish().rate() : report.effWarp();
                // A player whose clock was all but stopped could never fly out of range.
                rate = Math.max(rate, settings.lowestWarp());
                lowest = lowest == 0 ? rate : Math.min(lowest, rate);
                open.addAll(report.wish().clampedBy());
            }
        }
        return lowest;
    }

    /** One who stands still clamps nobody, and one who is ahead must not keep a sync from ever catching up. */
    private boolean clamps(CraftReport report) {
        boolean chased = !time.syncTarget().isEmpty() && report.subspaceTime().isAfter(world.now());
        return report.effWarp() > 0
                && others.isLive(report.owner())
                && !chased
                && world.acceptsCoupling(report.owner());
    }

    /** Slows a leader before it leaves the window; never below 1×, so a partner who hangs cannot freeze it. */
    private double leadCap() {
        double cap = Double.POSITIVE_INFINITY;
        for (String owner : coWarp.coupledOwners().keySet()) {
            CraftReport report = others.report(owner);
            if (report != null) {
                double room = MAX_LEAD * settings.subspaceSeconds
                        - SimTime.secondsBetween(report.subspaceTime(), world.now());
                cap = Math.min(cap, Math.max(1, room / settings.tickSeconds));
            }
        }
        return cap;
    }
}
