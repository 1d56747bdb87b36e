package dev.waystation.examples.arena;

import dev.waystation.examples.arena.rules.Bot;
import dev.waystation.examples.arena.rules.Controls;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.examples.arena.rules.Ship;
import dev.waystation.examples.arena.rules.World;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.util.List;

/** One member's game loop, for a person, a bot or a spectator. It never waits, and draws nothing. */
final class Player {
    private static final int MAX_SPECTATORS = 16;
    private static final double MOVE_SECONDS = 0.03;
    private static final double MAX_STEP_SECONDS = 0.02;
    private static final double MAX_FRAME_SECONDS = 0.25;

    final Session<Netcode.Move> session;

    private final Netcode net;
    private final int id;
    private Ship ship;
    private double steppedAt;
    private double movedAt;
    private int readyFor;

    /** Takes a session that has been joined. */
    Player(Session<Netcode.Move> session) {
        this.session = session;
        this.net = new Netcode(session);
        this.id = session.self().id();
        this.ship = Ship.spawn(id);
    }

    static Multiplayer.Builder<Netcode.Move> named(String name) {
        return Multiplayer.game("arena/1").player(name).messages(Netcode.MOVE);
    }

    static SessionOptions options() {
        return SessionOptions.named("Arena")
                .seats(World.MAX_PLAYERS)
                .spectators(MAX_SPECTATORS)
                .passesOwnership()
                .survivesRouter();
    }

    World look() {
        return net.receive(ship);
    }

    World playAsBot() {
        World world = look();
        act(world, Bot.steer(world, id, ship));
        return world;
    }

    /** Plays one frame. The world must be from the last {@link #look}, since claims are made against what it showed. */
    void act(World world, Controls controls) {
        if (session.self().isSpectator()) {
            return;
        }
        fly(world, controls);
        if (world.now() - movedAt >= MOVE_SECONDS) {
            movedAt = world.now();
            net.move(world.now(), ship);
        }
        // A flag names the match that it is for, so nobody has to clear the flags when one starts.
        int wanted = controls.ready() ? world.match().number() + 1 : 0;
        if (world.match().isOver(world.now()) && wanted != readyFor) {
            readyFor = wanted;
            net.readyFor(wanted);
        }
        if (world.canStart()) {
            net.start(world.match().next(world.now()));
        }
    }

    /** A slow frame is cut into steps, or a ship would jump over gems. */
    private void fly(World world, Controls controls) {
        double seconds = Math.min(world.now() - steppedAt, MAX_FRAME_SECONDS);
        steppedAt = world.now();
        int load = world.load(id).size();
        List<Point> rivals =
                world.rivalsOf(id).stream().map(rival -> rival.ship().at()).toList();
        int steps = (int) Math.ceil(seconds / MAX_STEP_SECONDS);
        for (int i = 0; i < steps; i++) {
            ship = ship.step(controls, load, rivals, seconds / steps);
            world.claimsBy(id, ship).forEach(net::claim);
        }
    }
}
