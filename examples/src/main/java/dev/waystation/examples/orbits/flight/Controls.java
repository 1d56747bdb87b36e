package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.flight.Autopilot.Phase;
import dev.waystation.examples.orbits.world.Burn;
import dev.waystation.examples.orbits.world.Cockpit;
import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.examples.orbits.world.World;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Motion;
import dev.waystation.relay.Relay;
import dev.waystation.relay.RendezvousStatus;
import dev.waystation.relay.RendezvousStatus.Seat;
import dev.waystation.relay.Ride;
import dev.waystation.relay.RosterEntry;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a pilot's orders into calls on the relay and the autopilot. An order that cannot be met is answered in words. */
public final class Controls {
    /** A rider's clock could not keep up with more. */
    private static final double STACK_WARP = 1_000;

    private final World world;
    private final Cockpit cockpit;
    private final Relay relay;
    private final Consumer<String> news;
    private final Autopilot autopilot = new Autopilot();
    private final RightOfWay rightOfWay;
    private Stick stick = Stick.CENTRED;
    /** Null until the hub has let the player in. */
    private @Nullable Scene latest;

    Controls(World world, Relay relay, String me, Consumer<String> news) {
        this.world = world;
        this.cockpit = world.cockpit;
        this.relay = relay;
        this.news = news;
        this.rightOfWay = new RightOfWay(me);
    }

    /** Thrusts by hand until the stick is moved again. That switches the autopilot off. */
    public void hold(Stick position) {
        stick = position;
    }

    public void aimAt(String owner) {
        if (!owner.equals(cockpit.target)) {
            cancel();
            cockpit.target = owner;
        }
    }

    public void selectWarp(double rate) {
        cockpit.selectedWarp = rate;
    }

    public void order(Order order) {
        Scene scene = latest;
        if (scene == null || scene.frame().ended().isPresent()) {
            return;
        }
        switch (order) {
            case WARP_UP -> shiftWarp(1);
            case WARP_DOWN -> shiftWarp(-1);
            case PAUSE -> cockpit.paused = !cockpit.paused;
            case NEXT_TARGET -> nextTarget(scene);
            case SYNC ->
                require(relay.time().syncTo(cockpit.target), "Sync needs a target who is ahead and not beside you.");
            case RENDEZVOUS -> rendezvous(scene);
            case DOCK -> dock(scene);
            case CANCEL -> cancel();
            case PART ->
                ask(scene.frame()
                        .riding()
                        .map(riding -> relay.docks().requestUndock(riding.craftId()))
                        .orElseGet(() -> relay.docks().requestRelease(0)));
            case TRANSFER -> ask(relay.docks().requestTransfer(0));
            case RECLAIM -> ask(relay.docks().reclaim(0));
            case BLOCK ->
                scene.player(cockpit.target).ifPresentOrElse(this::block, () -> news.accept("Pick a target first."));
            case SAVE -> {
                if (save()) {
                    news.accept("Saved.");
                }
            }
        }
    }

    private void shiftWarp(int rungs) {
        if (relay.time().status().seat() == Seat.COPILOT) {
            require(rungs > 0 ? relay.time().brakeUp() : relay.time().brakeDown(), "Your partner sets the warp.");
            return;
        }
        int rung = Flight.WARPS.indexOf(cockpit.selectedWarp) + rungs;
        selectWarp(Flight.WARPS.get(Math.max(0, Math.min(Flight.WARPS.size() - 1, rung))));
    }

    private void nextTarget(Scene scene) {
        List<String> owners = scene.roster().stream()
                .sorted(Scene.ROSTER_ORDER)
                .map(RosterEntry::owner)
                .filter(owner -> scene.ghostOf(owner).isPresent())
                .toList();
        if (require(!owners.isEmpty(), "Nobody else is in the sky.")) {
            aimAt(owners.get((owners.indexOf(cockpit.target) + 1) % owners.size()));
        }
    }

    private void rendezvous(Scene scene) {
        RendezvousStatus.Proposal proposal = scene.frame().rendezvous().proposal();
        if (proposal != null) {
            aimAt(proposal.owner());
            autopilot.switchOff();
            require(relay.time().accept(), "Your clocks are too far apart. Whoever is behind must sync first.");
            return;
        }
        Craft craft = scene.craft().orElse(null);
        Ghost target = scene.ghostOf(cockpit.target).orElse(null);
        if (craft == null || target == null) {
            news.accept(craft == null ? "You are only riding." : "Pick a target first.");
            return;
        }
        relay.time().cancel();
        require(autopilot.rendezvous(craft.motion(), target.motion()), "No safe course from here. Try later.");
    }

    private void dock(Scene scene) {
        boolean there = scene.player(cockpit.target)
                .filter(player -> player.status() != Status.OFFLINE)
                .isPresent();
        if (require(scene.craft().isPresent() && scene.guest().isEmpty(), "You are docked already.")
                && require(scene.isTargetNear(), "Docking needs a target within 35 km.")
                && require(there, "Your target is offline.")) {
            autopilot.dock();
        }
    }

    private void block(RosterEntry player) {
        if (cockpit.blocked.remove(player.owner())) {
            news.accept(player.handle() + " is no longer blocked.");
        } else {
            cockpit.blocked.add(player.owner());
            news.accept(player.handle() + " is blocked, and can neither slow your clock nor dock with you.");
        }
    }

    private void cancel() {
        autopilot.switchOff();
        relay.time().cancel();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A request's future never fails.
    private void ask(CompletableFuture<Optional<Refusal>> request) {
        request.thenAccept(refusal -> refusal.map(Refusal::message).ifPresent(news));
    }

    private boolean require(boolean possible, String whyNot) {
        if (!possible) {
            news.accept(whyNot);
        }
        return possible;
    }

    /** Every save goes through the relay, which adds its own state. */
    boolean save() {
        try {
            relay.docks().checkpoint();
            return true;
        } catch (IOException e) {
            news.accept("The game could not be saved: " + e.getMessage());
            return false;
        }
    }

    void show(Scene scene) {
        // The relay keeps a rider from running ahead of the stack. Keeping up is the game's choice.
        if (scene.frame().riding().isPresent()
                || (latest != null && latest.frame().riding().isPresent())) {
            selectWarp(Math.max(1, scene.frame().riding().map(Ride::effWarp).orElse(1.0)));
        }
        latest = scene;
    }

    Phase autopilotPhase() {
        return autopilot.phase();
    }

    Optional<Instant> arrival() {
        return autopilot.phase() == Phase.COASTING
                ? Optional.of(world.now().plusMillis(Math.round(1e3 * autopilot.secondsToArrival())))
                : Optional.empty();
    }

    /** Sets the engine for the next step, after one that took this long. */
    void steer(double elapsed) {
        Craft craft = world.flown().orElse(null);
        Ghost target = latest == null ? null : latest.ghostOf(cockpit.target).orElse(null);
        if (craft == null || target == null || !stick.isCentred()) {
            autopilot.switchOff();
            cockpit.burn =
                    craft == null || cockpit.paused ? Burn.NONE : stick.burnFor(craft.motion(), Flight.TICK_SECONDS);
            if (cockpit.burn.isLit()) {
                selectWarp(1);
            }
        } else {
            follow(craft.motion(), Planet.coast(target.motion(), elapsed), elapsed);
        }
        boolean carrying = latest != null && latest.guest().isPresent();
        cockpit.warpLimit = Math.min(autopilot.warpLimit(), carrying ? STACK_WARP : Double.POSITIVE_INFINITY);
    }

    private void follow(Motion craft, Motion target, double elapsed) {
        Phase before = autopilot.phase();
        boolean givingWay = rightOfWay.mustGiveWay(cockpit.target, target, elapsed) && autopilot.isApproaching();
        cockpit.burn = givingWay ? Burn.NONE : autopilot.steer(craft, target, elapsed);
        if (before == Phase.BURNING) {
            // With the course set, the two can warp to the meeting together.
            arrival().ifPresent(time -> relay.time().propose(cockpit.target, time, distanceOnArrival(craft, target)));
        } else if (before == Phase.COASTING && autopilot.phase() != before) {
            selectWarp(1);
        }
    }

    private double distanceOnArrival(Motion craft, Motion target) {
        double seconds = autopilot.secondsToArrival();
        return Planet.coast(craft, seconds)
                .r()
                .distanceTo(Planet.coast(target, seconds).r());
    }
}
