package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.internal.orbit.SimTime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Players around one in-process hub, each running the game loop that the docs describe. */
final class Table {
    static final Instant START = Instant.parse("2000-01-01T12:00:00Z");
    static final double LOW_ORBIT = 7e6;
    static final long TICK_NANOS = 50_000_000;

    final List<Seat> seats = new ArrayList<>();
    InMemoryStorage disk = new InMemoryStorage();
    RelaySettings settings = RelaySettings.DEFAULTS;
    /** How many ticks a message takes each way, for those who join from now on. */
    int lagTicks;

    boolean storageFails;
    boolean confirmationsFail;
    Hub hub;
    long nanos;

    Table() {
        restartHub();
    }

    /** A circular orbit, {@code along} metres from the x axis. */
    static Motion orbit(double radius, double along) {
        double angle = along / radius;
        double speed = Math.sqrt(ToyWorld.EARTH_MU / radius);
        return new Motion(
                new Vec3(Math.cos(angle), Math.sin(angle), 0).times(radius),
                new Vec3(-Math.sin(angle), Math.cos(angle), 0).times(speed));
    }

    /** Seats a player whose craft 1 is a part with their name, in the low orbit. */
    Seat seat(String name, double along) {
        Seat seat = new Seat(name, new ToyWorld(START, ToyCraft.of(1, orbit(LOW_ORBIT, along), List.of(name))));
        seats.add(seat);
        seat.join();
        return seat;
    }

    void restartHub() {
        try {
            hub = Hub.open(new LedgerStorage() {
                @Override
                public Entry load() {
                    return disk.load();
                }

                @Override
                public void commit(Entry entry) throws IOException {
                    if (storageFails) {
                        throw new IOException("disk full");
                    }
                    disk.commit(entry);
                    if (confirmationsFail) {
                        throw new IOException("written, but the confirmation was lost");
                    }
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        seats.stream().filter(seat -> seat.online).forEach(seat -> seat.cable.plugInto(hub));
    }

    /** The hub comes back from an earlier state of its storage. */
    void restore(LedgerStorage.Entry backup) {
        disk = new InMemoryStorage();
        disk.commit(backup);
        restartHub();
    }

    /** A power cut: the hub comes back from its storage, and each world from its last save. */
    void crashEverything() {
        restartHub();
        seats.stream().filter(seat -> seat.online).forEach(Seat::crash);
    }

    /** Docks the guest's active craft onto the owner's, however far apart they are, and forgets the chips. */
    void dock(Seat owner, Seat guest) {
        accepted(owner.docks().claim(owner.world.active, guest.name, guest.world.active));
        run(3);
        assertThat(guest.frame.riding()).isPresent();
        owner.chips.clear();
        guest.chips.clear();
    }

    /** The one dock in the ledger. */
    DockSnapshot onlyDock() {
        assertThat(hub.ledger().fullRecords()).hasSize(1);
        return hub.ledger().fullRecords().get(0);
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            nanos += TICK_NANOS;
            seats.stream().filter(seat -> seat.online).forEach(Seat::tick);
        }
    }

    void runUntil(BooleanSupplier done) {
        for (int left = 5_000; !done.getAsBoolean(); left--) {
            assertThat(left).as("ticks left").isPositive();
            run(1);
        }
    }

    static Refusal.Cause cause(CompletableFuture<Optional<Refusal>> outcome) {
        return outcome.getNow(null).orElseThrow().cause();
    }

    static void accepted(CompletableFuture<Optional<Refusal>> outcome) {
        assertThat(outcome).isCompletedWithValue(Optional.empty());
    }

    final class Seat {
        final String name;
        final ToyWorld world;
        final List<Chip.Kind> chips = new ArrayList<>();
        Cable cable;
        Relay relay;
        RelayFrame frame;
        boolean online;

        Seat(String name, ToyWorld world) {
            this.name = name;
            this.world = world;
        }

        void join() {
            cable = lagTicks == 0 ? new Cable(hub, name) : new SlowCable(hub, name, lagTicks * TICK_NANOS, () -> nanos);
            relay = Relay.join(world, cable, name, settings);
            online = true;
            frame = null;
        }

        /** Loses the save, and has a new game loaded whose craft 1 is this part. */
        void beginNewGame(String part) {
            cable.close();
            online = false;
            world.load(new ToyWorld(START, ToyCraft.of(1, orbit(3 * LOW_ORBIT, 0), List.of(part))).save);
        }

        void startAfresh() {
            cable = new Cable(hub, name);
            relay = Relay.startAfresh(world, cable, name, settings);
            online = true;
            frame = null;
        }

        Optional<Refusal.Cause> ending() {
            return frame.ended().map(Refusal::cause);
        }

        void tick() {
            world.coast(frame == null ? 0 : frame.warp() * 0.05);
            frame = relay.tick(nanos);
            frame.chips().forEach(chip -> chips.add(chip.kind()));
        }

        void leave() {
            online = false;
            try {
                relay.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void crash() {
            cable.close();
            world.load(world.save);
            join();
        }

        /** Gives the player another craft, far from the rest, and makes it the active one. */
        long launch(String... parts) {
            return world.adopt(ToyCraft.of(0, orbit(2 * LOW_ORBIT, 1e6 * seats.indexOf(this)), List.of(parts)));
        }

        /** Where the active craft would be at a time. */
        Motion motionAt(Instant time) {
            Motion now = world.find(world.active).orElseThrow().motion();
            return Propagator.KEPLER.step(
                    now.r(), now.v(), ToyWorld.EARTH_MU, SimTime.secondsBetween(world.time, time));
        }

        /** The distance between the two players' active craft, whatever their clocks say. */
        double rangeTo(Seat other) {
            return motionAt(world.time)
                    .r()
                    .distanceTo(other.motionAt(world.time).r());
        }

        /** Puts the active craft exactly where the other player's is. */
        void touch(Seat other) {
            world.change(world.active, craft -> craft.with(other.motionAt(world.time)));
        }

        List<String> parts() {
            return world.labels();
        }

        DockControls docks() {
            return relay.docks();
        }

        TimeControls time() {
            return relay.time();
        }

        RendezvousStatus rendezvous() {
            return frame.rendezvous();
        }

        CraftReport report() {
            return hub.reports().stream()
                    .filter(report -> report.owner().equals(name))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
