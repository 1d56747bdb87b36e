package dev.waystation.examples.orbits.screen;

import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.examples.orbits.world.Orbit;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.RendezvousStatus;
import dev.waystation.relay.RosterEntry;
import java.util.Optional;

/** One line on what is happening and what to do next. A key is written in square brackets. */
final class Advice {
    private static final long SAME_TIME_SECONDS = 120;

    private Advice() {}

    static String on(Scene scene) {
        if (scene.paused()) {
            return "Paused. [Space] carries on";
        }
        return docked(scene)
                .or(() -> underWay(scene))
                .or(() -> rendezvous(scene.frame().rendezvous()))
                .or(() -> scene.position()
                        .filter(motion -> !Orbit.of(motion).isSafe())
                        .map(motion -> "This orbit ends in a tow. [W] widens it and [S] narrows it"))
                .or(() -> scene.player(scene.target()).map(target -> aimingAt(target, scene)))
                .orElse(
                        scene.ghosts().isEmpty()
                                ? "[W] burns and [E] warps, while you wait for company"
                                : "[Tab] picks a pilot to visit");
    }

    private static Optional<String> docked(Scene scene) {
        return scene.guest()
                .map(guest -> guest.status() == Status.OFFLINE
                        ? "Your guest is offline. [U] sends their ship home as a parcel"
                        : "You fly the stack. [T] hands it over and [U] releases your guest")
                .or(() -> scene.carrier()
                        .map(owner -> owner.status() == Status.OFFLINE
                                ? "Your pilot is offline. [C] reclaims the stack"
                                : "You are riding. [U] undocks"));
    }

    private static Optional<String> underWay(Scene scene) {
        return Optional.ofNullable(
                switch (scene.autopilot()) {
                    case OFF -> null;
                    case BURNING ->
                        "Burning: " + Units.speed(scene.burn().deltaV().length()) + " to go. [X] cancels";
                    case COASTING ->
                        scene.frame().rendezvous().coasting()
                                ? null
                                : "On course. Wait for them to accept, or warp alone with [E]";
                    case COMING_ALONGSIDE -> "Coming alongside. [E] hurries and [F] docks";
                    case BACKING_OFF -> "Backing off, to dock afresh. [X] cancels";
                    case DOCKING -> "Docking. [X] cancels";
                });
    }

    private static Optional<String> rendezvous(RendezvousStatus status) {
        RendezvousStatus.Proposal proposal = status.proposal();
        if (proposal != null && proposal.blocked()) {
            return Optional.of(
                    proposal.aheadBySeconds() < 0
                            ? "A pilot ahead of your time wants to meet. [R] aims at them, [Y] syncs"
                            : "A pilot wants to meet, but must sync to you first");
        }
        if (proposal != null) {
            return Optional.of("[R] accepts the rendezvous");
        }
        return status.coasting()
                ? Optional.of(
                        status.hold()
                                ? "Waiting for your partner's clock"
                                : "Warping to the rendezvous together. [X] cancels")
                : Optional.empty();
    }

    private static String aimingAt(RosterEntry target, Scene scene) {
        long ahead = scene.secondsAhead(target.owner());
        if (target.status() == Status.OFFLINE) {
            return "Your target is offline. [Tab] picks another";
        }
        if (Math.abs(ahead) > SAME_TIME_SECONDS) {
            return ahead > 0
                    ? "Their clock is ahead. [Y] catches up"
                    : "Their clock is behind, so they must catch up to meet you";
        }
        return scene.isTargetNear()
                ? "[F] docks, or do it by hand: under 50 m and 0.1 m/s"
                : "[R] flies to a rendezvous";
    }
}
