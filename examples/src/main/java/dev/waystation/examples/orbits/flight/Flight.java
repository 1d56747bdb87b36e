package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.world.Cockpit;
import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.examples.orbits.world.World;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.Chip;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Relay;
import dev.waystation.relay.RelayFrame;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.RelaySettings;
import dev.waystation.relay.RosterEntry;
import dev.waystation.relay.transport.NetworkLink;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One player in a shared world, on any link. For one thread, which calls {@link #tick} every {@link #TICK}. */
public final class Flight implements Closeable {
    public static final Duration TICK = Duration.ofMillis(20);
    public static final List<Double> WARPS = List.of(1.0, 5.0, 10.0, 50.0, 100.0, 1_000.0, 10_000.0);

    static final double TICK_SECONDS = TICK.toNanos() / 1e9;

    private static final double DOCKING_REACH = 2_000;
    private static final RelaySettings SETTINGS = RelaySettings.DEFAULTS
            .withTick(TICK)
            .withWarpLadder(WARPS)
            .withMaxReportsPerSecond(20)
            .withDockingRange(DOCKING_REACH)
            .withDistinctHandles();
    private static final long TICKS_PER_AUTOSAVE = Duration.ofSeconds(30).dividedBy(TICK);

    private final World world;
    private final RelayLink link;
    private final Relay relay;
    private final Pilot pilot;
    private final Controls controls;
    private final List<String> news = new ArrayList<>();
    private long ticks;

    /** Joins the world behind the link, which the flight closes. */
    public Flight(World world, RelayLink link, String handle, Pilot pilot) {
        this(world, link, Relay.join(world, link, handle, SETTINGS), pilot);
    }

    /** Joins with a new game, in place of a save that is lost or was refused. */
    public static Flight afresh(World world, RelayLink link, String handle, Pilot pilot) {
        return new Flight(world, link, Relay.startAfresh(world, link, handle, SETTINGS), pilot);
    }

    private Flight(World world, RelayLink link, Relay relay, Pilot pilot) {
        this.link = link;
        this.world = world;
        this.relay = relay;
        this.pilot = pilot;
        this.controls = new Controls(world, relay, link.owner(), news::add);
    }

    /** Hears the hub, lets the pilot look and act, and steps the world. Never waits for the network. */
    public Scene tick(long nowNanos) {
        RelayFrame frame = relay.tick(nowNanos);
        frame.chips().stream().filter(this::isNews).map(Words::of).forEach(news::add);
        Scene scene = look(frame);
        if (frame.ready()) {
            controls.show(scene);
        }
        pilot.fly(scene, controls);
        if (frame.ready()) {
            step(TICK_SECONDS * frame.warp());
        }
        return scene;
    }

    /** A guest's ship leaves the sky and comes back as it docks and undocks, which says enough about the clocks. */
    private boolean isNews(Chip chip) {
        boolean aboutClocks = chip.kind() == Chip.Kind.COUPLED || chip.kind() == Chip.Kind.UNCOUPLED;
        return !aboutClocks || relay.docks().records().isEmpty();
    }

    private void step(double seconds) {
        if (world.step(seconds)) {
            news.add("A tug has towed you to a parking orbit.");
            controls.order(Order.CANCEL);
            world.selectWarp(1);
        }
        controls.steer(seconds);
        if (++ticks % TICKS_PER_AUTOSAVE == 0) {
            controls.save();
        }
    }

    private Scene look(RelayFrame frame) {
        Cockpit cockpit = world.cockpit;
        List<RosterEntry> roster = roster();
        List<Ghost> ghosts = frame.ghosts().stream()
                .filter(ghost -> Planet.isPlausible(ghost.motion()))
                .toList();
        Scene scene = new Scene(
                world.now(),
                frame,
                ghosts,
                roster,
                world.flown(),
                world.flown().flatMap(craft -> guestIn(craft, roster)),
                cockpit.burn,
                cockpit.selectedWarp,
                cockpit.paused,
                cockpit.target,
                controls.autopilotPhase(),
                controls.arrival(),
                List.copyOf(news));
        news.clear();
        return scene;
    }

    /** The roster is the hub's last word. While the hub is out of reach, nobody is known to be live, least of all its host. */
    private List<RosterEntry> roster() {
        boolean cutOff = link instanceof NetworkLink network && !network.isConnected();
        return relay.roster().stream()
                .map(entry -> cutOff && entry.status() == Status.LIVE
                        ? new RosterEntry(entry.owner(), entry.handle(), Status.AWAY, entry.clockGap())
                        : entry)
                .toList();
    }

    /** A hub that has just started may not list an absent guest, but the dock's record still names them. */
    private Optional<RosterEntry> guestIn(Craft craft, List<RosterEntry> roster) {
        return relay.docks().records().stream()
                .map(DockRecord::guest)
                .filter(guest ->
                        craft.parts().stream().anyMatch(part -> part.guest().equals(guest.player())))
                .findFirst()
                .map(guest -> Scene.entryOf(guest.player(), guest.handle(), roster));
    }

    /** Saves and leaves. */
    @Override
    public void close() throws IOException {
        relay.close();
    }
}
