package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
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

    final List<Seat> seats = new ArrayList<>();
    final InMemoryStorage disk = new InMemoryStorage();
    boolean storageFails;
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
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        seats.stream().filter(seat -> seat.online).forEach(seat -> seat.cable.plugInto(hub));
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            nanos += 50_000_000;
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
        Frame frame;
        boolean online;

        Seat(String name, ToyWorld world) {
            this.name = name;
            this.world = world;
        }

        void join() {
            cable = new Cable(hub, name);
            relay = Relay.join(world, cable, name);
            online = true;
            frame = null;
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

        DockAgent docks() {
            return relay.docks();
        }

        SharedTime time() {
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
