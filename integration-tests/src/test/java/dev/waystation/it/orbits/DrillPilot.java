package dev.waystation.it.orbits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.examples.orbits.save.SaveFile;
import dev.waystation.examples.orbits.world.World;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.DockWorld;
import dev.waystation.relay.Relay;
import dev.waystation.relay.RelayFrame;
import dev.waystation.relay.RelaySettings;
import dev.waystation.relay.RosterEntry;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A process with the world and the saves of Orbits, which docks and parts with one other as fast as the hub allows. It claims
 * instead of flying into contact, so that nearly all of its time is spent in hand-overs. Each line of input sets its task.
 */
final class DrillPilot {
    static final String GAME = "orbits/1";
    static final String SHIP = " ship";

    private static final Duration TICK = Duration.ofMillis(5);
    /** The push clears the latch at once. */
    private static final RelaySettings SETTINGS =
            RelaySettings.DEFAULTS.withTick(TICK).withSeparationPush(150, 0.15);

    private static final int TICKS_BETWEEN_REQUESTS = 4;
    private static final Duration ABSENCE = Duration.ofMillis(120);

    enum Task {
        /** Asks for nothing and declines new docks. Like any task, it starts once earlier requests are answered. */
        HOLD,
        /** Saves, and then holds. */
        SAVE,
        ACCEPT,
        DOCK,
        RELEASE_A_PARCEL,
        LOOP
    }

    private final Queue<Task> newTasks = new ConcurrentLinkedQueue<>();
    private Task task = Task.HOLD;
    private Relay relay;
    private CompletableFuture<Optional<Refusal>> request;
    private String me;
    private boolean accepting;

    /** Takes a name, the folder of its key and its save, and an invite. */
    public static void main(String[] args) throws Exception {
        DrillPilot pilot = new DrillPilot();
        Thread input = new Thread(pilot::readTasks);
        input.setDaemon(true);
        input.start();
        Identity identity = Identity.loadOrCreate(Path.of(args[1], args[0] + ".key"));
        Multiplayer<byte[]> net = Multiplayer.game(GAME).build();
        try (SaveFile saves = SaveFile.open(Path.of(args[1], args[0] + ".save"))) {
            while (true) {
                World world = new World(saves.load().orElseThrow(), saves);
                pilot.flyUntilLeaving(world, NetworkLink.open(net, Invite.parse(args[2]), identity), args[0]);
                Thread.sleep(ABSENCE.toMillis());
            }
        }
    }

    private void readTasks() {
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(Task::valueOf)
                .forEach(newTasks::add);
        System.exit(0); // The test is gone.
    }

    private void flyUntilLeaving(World world, NetworkLink link, String name) throws IOException, InterruptedException {
        me = link.owner();
        request = CompletableFuture.completedFuture(Optional.empty());
        accepting = false;
        relay = Relay.join(withOwnConsent(world), new TellingLink(link), name, SETTINGS);
        for (long tick = 0; ; tick++) {
            RelayFrame frame = relay.tick(System.nanoTime());
            frame.chips().forEach(chip -> System.out.println("hears " + chip.kind()));
            if (frame.ended().isPresent()) {
                throw new IOException(frame.ended().get().toString());
            }
            world.step(frame.warp() * TICK.toNanos() / 1e9);
            if (frame.ready() && link.isConnected() && request.isDone() && tick % TICKS_BETWEEN_REQUESTS == 0) {
                takeNewTask();
                if (!act(world, frame)) {
                    relay.close();
                    System.out.println("leaves");
                    return;
                }
            }
            Thread.sleep(TICK.toMillis());
        }
    }

    /** A proxy, since this class also runs on the Orbits of earlier releases, which decided on docks in other ways. */
    private DockWorld<?> withOwnConsent(World world) {
        return (DockWorld<?>) Proxy.newProxyInstance(
                World.class.getClassLoader(),
                new Class<?>[] {DockWorld.class},
                (proxy, method, arguments) ->
                        method.getName().equals("acceptsDock") ? accepting : method.invoke(world, arguments));
    }

    private void takeNewTask() throws IOException {
        Task next = newTasks.poll();
        if (next == Task.SAVE) {
            relay.docks().checkpoint();
        }
        if (next != null) {
            task = next;
            System.out.println("turns to " + task);
        }
    }

    /** Returns false to go offline for a moment, which lets the other pilot reclaim. */
    private boolean act(World world, RelayFrame frame) {
        RosterEntry other = relay.roster().stream().findFirst().orElse(null);
        if (other == null) {
            return true;
        }
        // The relay also claims by itself, when it sees the ghost of a ship that has just left its place.
        accepting = task == Task.ACCEPT || task == Task.LOOP;
        boolean here = other.status() != Status.OFFLINE;
        DockRecord dock = relay.docks().records().stream().findFirst().orElse(null);
        if (dock == null && here && (task == Task.DOCK || task == Task.LOOP)) {
            claim(world, frame);
        } else if (dock != null && dock.isIn(DockPhase.ACTIVE) && task == Task.LOOP) {
            return dock.isOwnedBy(me) ? actAsOwner(dock, world, here) : actAsGuest(dock, here);
        } else if (dock != null && !here && task == Task.RELEASE_A_PARCEL) {
            request = relay.docks().requestRelease(0);
            task = Task.HOLD;
        }
        return true;
    }

    private void claim(World world, RelayFrame frame) {
        frame.ghosts().stream()
                .filter(ghost -> ghost.craft().name().endsWith(SHIP))
                .forEach(theirs -> world.crafts().stream()
                        .filter(mine -> mine.name().endsWith(SHIP))
                        .forEach(mine -> request = relay.docks()
                                .claim(mine.id(), theirs.owner(), theirs.craft().id())));
    }

    /** The record says how far the loop has come, so a pilot that was killed knows where to go on. */
    private boolean actAsOwner(DockRecord dock, World world, boolean guestIsHere) {
        boolean holdsStack = world.find(dock.stackId())
                .filter(stack -> relay.docks().isShared(stack.id()))
                .isPresent();
        if (holdsStack && dock.epoch() == 0 && guestIsHere) {
            request = relay.docks().requestTransfer(0);
        } else if (holdsStack && (dock.epoch() > 1 || !guestIsHere) && !endsByUndocking(dock)) {
            request = relay.docks().requestRelease(0);
        } else {
            return !holdsStack || endsByUndocking(dock);
        }
        return true;
    }

    private boolean actAsGuest(DockRecord dock, boolean ownerIsHere) {
        if (!ownerIsHere) {
            request = relay.docks().reclaim(0).thenApply(refusal -> {
                System.out.println(
                        refusal.map(why -> "cannot reclaim: " + why.cause()).orElse("made RECLAIM"));
                return refusal;
            });
        } else if (endsByUndocking(dock)) {
            request = relay.docks().requestUndock(dock.guest().craftId());
        }
        return true;
    }

    /** Every second dock is short: the guest's undock races the owner's transfer. */
    private static boolean endsByUndocking(DockRecord dock) {
        return dock.id() % 2 == 0;
    }
}
