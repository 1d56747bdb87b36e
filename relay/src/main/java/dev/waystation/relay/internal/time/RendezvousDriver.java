package dev.waystation.relay.internal.time;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Chip;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Peer;
import dev.waystation.relay.RendezvousStatus;
import dev.waystation.relay.RendezvousStatus.Arm;
import dev.waystation.relay.RendezvousStatus.Proposal;
import dev.waystation.relay.RendezvousStatus.RateHolder;
import dev.waystation.relay.RendezvousStatus.Seat;
import dev.waystation.relay.RendezvousStatus.Wait;
import dev.waystation.relay.WarpWorld;
import dev.waystation.relay.internal.ghost.ActiveCraft;
import dev.waystation.relay.internal.ghost.Peers;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One player's side of a rendezvous: the arm, the coast toward τ, the hold, and the seats at the end. */
public final class RendezvousDriver {
    private final WarpWorld world;
    private final Tuning settings;
    private final Consumer<Chip> chips;
    private final DegradeWatch watch;

    private @Nullable Arm arm;
    private @Nullable Proposal proposal;
    /** The target's peer this tick, armed toward us or not. */
    private @Nullable Peer target;

    private @Nullable Instant absentSince;
    private String targetHandle = "";
    private boolean coasting;
    private boolean hold;

    RendezvousDriver(WarpWorld world, Tuning settings, Consumer<Chip> chips) {
        this.world = world;
        this.settings = settings;
        this.chips = chips;
        this.watch = new DegradeWatch(settings);
    }

    /** Replaces the whole agreement; a null arm ends it with no chip. */
    public void set(@Nullable Arm newArm, boolean nowCoasting) {
        if (arm == null || newArm == null || !arm.target().equals(newArm.target())) {
            targetHandle = "";
        }
        arm = newArm;
        coasting = nowCoasting;
        hold = false;
        proposal = null;
        target = null;
        absentSince = null;
        watch.reset();
    }

    void cancel() {
        if (arm != null) {
            chips.accept(new Chip(Chip.Kind.RENDEZVOUS_CANCELLED, targetHandle, ""));
            set(null, false);
        }
    }

    void brake(double rate) {
        if (arm != null) {
            arm = Arms.braking(arm, rate);
        }
    }

    void drive(List<Peer> peers, boolean syncing) {
        hold = false;
        if (arm == null) {
            coasting = false;
        } else if (!coasting && !arm.terminal() && !arm.tau().isAfter(world.now())) {
            cancel();
        } else {
            follow(arm, peers, syncing);
        }
        watchEncounter();
        findProposal(peers);
    }

    private void follow(Arm armed, List<Peer> peers, boolean syncing) {
        target = Peers.among(peers, armed.target());
        if (target != null) {
            targetHandle = target.handle();
            absentSince = null;
        }
        Peer partner = partner();
        if (armed.terminal()) {
            holdOrLose(partner);
        } else if (coasting) {
            coast(partner == null ? armed : agreeOnTau(armed, partner), partner);
        } else if (partner != null
                && !syncing
                && settings.sameSubspace(world.now(), partner.report().subspaceTime())) {
            coasting = true;
            world.unpause();
        }
    }

    private Arm agreeOnTau(Arm armed, Peer partner) {
        Instant now = world.now();
        CraftReport.Rendezvous theirs = partner.report().rendezvous();
        boolean better = theirs.tau().isBefore(armed.tau()) || !now.isBefore(armed.tau());
        return better && theirs.tau().isAfter(now.plus(settings.waypointLead))
                ? Arms.at(armed, theirs.tau(), theirs.ca())
                : armed;
    }

    private void coast(Arm armed, @Nullable Peer partner) {
        arm = armed;
        double left = SimTime.secondsBetween(world.now(), armed.tau());
        if (world.thrustingByHand()) {
            cancel();
        } else if (left <= 0) {
            reachTau(armed, partner);
        } else if (partner != null) {
            holdOrLose(partner);
        } else if (left > settings.subspaceSeconds) {
            // Any nearer, the partner may simply have got there first.
            cancel();
        }
    }

    private void reachTau(Arm armed, @Nullable Peer partner) {
        CraftState anchor = ActiveCraft.anchor(world);
        if (anchor != null
                && target != null
                && target.range(anchor).orElse(Double.POSITIVE_INFINITY) <= settings.couplingRange) {
            world.selectWarp(1);
            coasting = false;
            arm = Arms.arrived(armed);
            chips.accept(new Chip(Chip.Kind.RENDEZVOUS_ARRIVED, targetHandle, ""));
            return;
        }
        if (anchor != null && partner != null) {
            nextWaypoint(armed, Peers.craftsAround(partner, anchor.primary()));
        }
        holdOrLose(partner);
    }

    private void nextWaypoint(Arm armed, List<Ghost> crafts) {
        if (crafts.isEmpty()) {
            return;
        }
        Instant after = world.now().plus(settings.waypointLead);
        Instant before = world.now().plus(settings.waypointHorizon);
        world.nextApproach(crafts, after, before)
                .filter(next -> next.tau().isAfter(after) && !next.tau().isAfter(before))
                .ifPresent(next -> {
                    arm = Arms.at(armed, next.tau(), next.distance());
                    chips.accept(new Chip(Chip.Kind.RENDEZVOUS_WAYPOINT, targetHandle, ""));
                });
    }

    private void holdOrLose(@Nullable Peer partner) {
        Instant now = world.now();
        if (partner != null) {
            double lead = Peers.secondsBehind(partner, now);
            hold = lead > settings.subspaceSeconds || (partner.report().paused() && lead >= 0);
        } else if (target != null) {
            cancel();
        } else if (absentSince == null) {
            absentSince = now;
        } else if (SimTime.secondsBetween(absentSince, now) > settings.subspaceSeconds) {
            cancel();
        }
    }

    private void watchEncounter() {
        Peer partner = partner();
        CraftState anchor = coasting ? ActiveCraft.anchor(world) : null;
        if (arm == null || anchor == null) {
            watch.reset();
        } else if (partner != null) {
            boolean warned = watch.degraded();
            watch.update(world, anchor, partner, arm.tau());
            if (watch.degraded() && !warned) {
                chips.accept(new Chip(Chip.Kind.RENDEZVOUS_DEGRADED, targetHandle, ""));
            }
        }
    }

    private void findProposal(List<Peer> peers) {
        Proposal last = proposal;
        Instant now = world.now();
        proposal = arm != null
                ? null
                : peers.stream()
                        .filter(peer ->
                                peer.armed() && peer.report().rendezvous().tau().isAfter(now))
                        .map(peer -> proposalFrom(peer, now))
                        .min(Comparator.comparing(Proposal::blocked))
                        .orElse(null);
        if (proposal != null
                && !proposal.blocked()
                && (last == null || last.blocked() || !last.owner().equals(proposal.owner()))) {
            chips.accept(new Chip(Chip.Kind.RENDEZVOUS_PROPOSED, proposal.handle(), ""));
        }
    }

    private Proposal proposalFrom(Peer peer, Instant now) {
        CraftReport report = peer.report();
        boolean blocked = !settings.sameSubspace(now, report.subspaceTime());
        return new Proposal(
                peer.owner(),
                peer.handle(),
                report.activeCraft().map(CraftState::name).orElse(""),
                report.rendezvous().tau(),
                report.rendezvous().ca(),
                blocked,
                blocked ? Peers.secondsBehind(peer, now) : 0);
    }

    private @Nullable Peer partner() {
        return target != null && target.armed() ? target : null;
    }

    RendezvousStatus status(boolean syncing) {
        Peer partner = partner();
        double published = publishedRate();
        Seat seat = Seat.NONE;
        double partnerRate = 0;
        RateHolder holder = RateHolder.NONE;
        if (arm != null && partner != null && Arms.seatsWith(arm, partner)) {
            seat = arm.initiator() ? Seat.PILOT : Seat.COPILOT;
            partnerRate = partner.report().paused()
                    ? 1
                    : partner.report().rendezvous().rate();
            holder = partnerRate > 0 && (published == 0 || partnerRate < published)
                    ? partnerHolds(partner.report(), seat)
                    : RateHolder.YOU;
        }
        return new RendezvousStatus(
                arm,
                proposal,
                coasting,
                hold,
                partner != null && partner.away(),
                watch.degraded(),
                seat,
                partnerRate,
                published,
                holder,
                waitReason(syncing));
    }

    /** A choice and never a clamped result, or each side would pin the other at its last rate. */
    private double publishedRate() {
        if (arm == null) {
            return 0;
        }
        double rate = 0;
        if (arm.terminal()) {
            double selected = world.paused() ? 0 : world.selectedWarp();
            rate = arm.initiator() ? selected : arm.brake();
        }
        return world.thrusting() && (rate == 0 || rate > settings.burnCap) ? settings.burnCap : rate;
    }

    private static RateHolder partnerHolds(CraftReport partner, Seat seat) {
        if (partner.paused()) {
            return RateHolder.PARTNER_PAUSED;
        }
        if (partner.rendezvous().burning()) {
            return RateHolder.PARTNER_BURNING;
        }
        return seat == Seat.COPILOT ? RateHolder.FOLLOWING : RateHolder.PARTNER_BRAKING;
    }

    private Wait waitReason(boolean syncing) {
        if (arm == null || coasting || arm.terminal()) {
            return Wait.NONE;
        }
        if (syncing && partner() != null) {
            return Wait.SELF;
        }
        return target != null
                        && !settings.sameSubspace(world.now(), target.report().subspaceTime())
                ? Wait.GAP
                : Wait.PARTNER;
    }
}
