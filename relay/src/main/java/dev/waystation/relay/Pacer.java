package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftReport.WarpWish;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shared time of the per-tick call: it lets coupled players speed up together, and keeps them in one subspace. */
final class Pacer {
    /** The share of the subspace window by which a player may lead a partner's last report. */
    private static final double MAX_LEAD = 0.9;

    final SharedTime time;

    private final WarpWorld world;
    private final RelaySettings settings;
    private final HubSession session;
    private final Set<String> syncingToMe = new HashSet<>();
    private CoWarp coWarp = CoWarp.NONE;
    private WarpWish wish = WarpWish.NONE;

    Pacer(WarpWorld world, RelaySettings settings, HubSession session) {
        this.world = world;
        this.settings = settings;
        this.session = session;
        this.time = new SharedTime(world, settings);
    }

    CoWarp coWarp() {
        return coWarp;
    }

    WarpWish wish() {
        return wish;
    }

    void couple(List<Peer> peers, List<Chip> chips) {
        List<Peer> live = peers.stream()
                .filter(peer -> session.live.contains(peer.owner()))
                .toList();
        chips.addAll(time.drive(live));
        coWarp = time.computeCoWarp(live, coWarp.coupledOwners());
        coWarp.newlyCoupled().forEach(handle -> chips.add(new Chip(Chip.Kind.COUPLED, handle)));
        coWarp.released().forEach(handle -> chips.add(new Chip(Chip.Kind.RELEASED, handle)));
        syncingToMe.retainAll(session.live);
        for (Peer peer : live) {
            if (!session.me().isEmpty() && peer.report().wish().syncTarget().equals(session.me())) {
                syncingToMe.add(peer.owner());
            } else if (syncingToMe.remove(peer.owner())
                    && settings.sameSubspace(world.now(), peer.report().subspaceTime())) {
                chips.add(new Chip(Chip.Kind.SYNC_ARRIVED, peer.handle()));
            }
        }
    }

    /** Ends a rendezvous that has led to a dock, and returns the rate for the next tick. */
    double warp(@Nullable RidingLink riding, List<DockRecord> docks) {
        RendezvousStatus.Arm arm = time.status().arm();
        if (arm != null
                && docks.stream()
                        .anyMatch(record -> record.isIn(DockPhase.ACTIVE)
                                && record.other(session.me()).player().equals(arm.target()))) {
            time.rendezvous().set(null, false);
        }
        if (riding != null && session.live.contains(riding.owner())) {
            coWarp = coWarp.withDockCoupling(riding);
        }
        List<String> clampedBy =
                coWarp.clampedBy().stream().limit(WarpWish.MAX_CLAMPS).toList();
        wish = new WarpWish(time.effectiveWarp(coWarp.withMinWarp(0)), clampedBy, time.syncTarget());
        coWarp = coWarp.withMinWarp(lowestWish());
        return Math.min(time.effectiveWarp(coWarp), leadCap());
    }

    void stop() {
        time.cancel();
        coWarp = CoWarp.NONE;
    }

    /** The lowest rate that anyone wants, along every chain of coupled players. One who stands still clamps nobody. */
    private double lowestWish() {
        Set<String> seen = new HashSet<>(Set.of(session.me()));
        Deque<String> open = new ArrayDeque<>(coWarp.clampedBy());
        double lowest = 0;
        while (!open.isEmpty()) {
            String owner = open.remove();
            CraftReport report = session.reports.get(owner);
            if (report != null && report.effWarp() > 0 && session.live.contains(owner) && seen.add(owner)) {
                double rate = report.wish().rate() > 0 ? report.wish().rate() : report.effWarp();
                lowest = lowest == 0 ? rate : Math.min(lowest, rate);
                open.addAll(report.wish().clampedBy());
            }
        }
        return lowest;
    }

    /** Slows a leader before it leaves the window; never below 1×, so a partner who hangs cannot freeze it. */
    private double leadCap() {
        double cap = Double.POSITIVE_INFINITY;
        for (String owner : coWarp.coupledOwners().keySet()) {
            CraftReport report = session.reports.get(owner);
            if (report != null) {
                double room = MAX_LEAD * settings.subspaceSeconds
                        - SimTime.secondsBetween(report.subspaceTime(), world.now());
                cap = Math.min(cap, Math.max(1, room / settings.tickSeconds));
            }
        }
        return cap;
    }
}
