package dev.waystation.relay;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.Faults.Broken;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.session.HubSession;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A player who presses keys at random, in a game whose saves fail and whose process dies. */
final class SimulatedPlayer {
    private static final long TICK_NANOS = 500_000_000L;
    private static final RelaySettings SETTINGS = RelaySettings.DEFAULTS
            .withTick(Duration.ofNanos(TICK_NANOS))
            .withPendingTimeout(Duration.ofDays(1), Duration.ofSeconds(8));

    final String name;
    final ToyWorld world;

    private final List<ToyWorld.Save> olderSaves = new ArrayList<>();
    private final SimulatedHub hub;
    private final Faults faults;
    private final Runnable afterSave;
    private Relay relay;
    private long nanos;

    SimulatedPlayer(String name, SimulatedHub hub, Faults faults, Runnable afterSave) {
        this.name = name;
        this.hub = hub;
        this.faults = faults;
        this.afterSave = afterSave;
        // Every world counts from 1, so ids collide.
        this.world = new FlakyWorld(LongStream.rangeClosed(1, 3)
                .mapToObj(id -> ToyCraft.of(
                        id, Table.orbit(7e6 + 1e6 * faults.random.nextDouble(), 0), List.of(name + "-" + id)))
                .toArray(ToyCraft[]::new));
    }

    boolean isOnline() {
        return relay != null;
    }

    /** The running game, as a save made now would have it. */
    ToyWorld.Save runningState() throws IOException {
        return world.snapshot(((DockAgent) relay.docks()).custody.relayState());
    }

    void join() {
        relay = new Relay(world, hub.connect(name), name, SETTINGS, faults.random::nextLong);
    }

    void crash() {
        relay = null;
        hub.disconnect(name);
        world.load(world.save);
    }

    /** Offers the hub an earlier save, which becomes the player's game if the hub lets it in. */
    void tryAnOlderSave() {
        if (olderSaves.isEmpty()) {
            return;
        }
        ToyWorld.Save older =
                olderSaves.get(olderSaves.size() - 1 - faults.random.nextInt(Math.min(3, olderSaves.size())));
        ToyWorld copy = new ToyWorld(Instant.EPOCH);
        copy.load(older);
        faults.enabled = false;
        HubSession login = new Custody<>(copy, hub.connect(name), name, SETTINGS.tuning, () -> 1).session;
        login.pump();
        hub.disconnect(name);
        faults.enabled = true;
        Refusal refusal = login.ended();
        faults.reached.add(refusal == null ? "older save let in" : "older save " + refusal.cause());
        if (refusal == null) {
            world.load(older);
            afterSave.run();
        }
    }

    void tick(long simSeconds) {
        world.time = world.time.plusSeconds(simSeconds);
        nanos += TICK_NANOS;
        RelayFrame frame = relay.tick(nanos);
        frame.ended().ifPresent(refusal -> {
            throw new AssertionError(name + " was refused: " + refusal);
        });
        frame.chips().forEach(chip -> faults.reached.add("chip " + chip.kind()));
    }

    void pressAKey(String someone) {
        DockControls docks = relay.docks();
        long craft = world.fleet.isEmpty() ? 1 : faults.pick(world.fleet).id();
        long other = 1L + faults.random.nextInt(4);
        switch (faults.random.nextInt(12)) {
            case 0, 1, 2 -> docks.claim(craft, someone, other).getNow(null);
            case 3 -> docks.requestUndock(other).getNow(null);
            case 4 -> docks.requestRelease(craft).getNow(null);
            case 5, 6 -> docks.requestTransfer(0).getNow(null);
            case 7, 8 -> docks.reclaim(0).getNow(null);
            case 9 -> docks.cancelClaim(other).getNow(null);
            case 10 -> docks.attach(craft, other);
            default -> saveOrLeave();
        }
    }

    void releaseAnyGuest() {
        if (relay.docks().records().stream().anyMatch(record -> record.isIn(DockPhase.ACTIVE))) {
            relay.docks().requestRelease(0).getNow(null);
        }
    }

    private void saveOrLeave() {
        boolean leaving = faults.random.nextBoolean();
        try {
            if (leaving) {
                relay.close();
            } else {
                relay.docks().checkpoint();
            }
        } catch (IOException e) {
            faults.reached.add("player's own save failed");
        }
        if (leaving) {
            crash();
        }
    }

    private final class FlakyWorld extends ToyWorld {
        FlakyWorld(ToyCraft[] fleet) {
            super(Instant.EPOCH, fleet);
        }

        @Override
        public void checkpoint(byte[] relayState) throws IOException {
            if (faults.strikes("player crashed before a save", 0.3)) {
                throw new Faults.PlayerCrash();
            }
            if (faults.strikes("save failed", 1)) {
                throw new IOException("disk full");
            }
            if (faults.broken == Broken.SAVING_BEFORE_SENDING && faults.strikes("save skipped", 1)) {
                return;
            }
            olderSaves.add(save);
            super.checkpoint(relayState);
            afterSave.run();
            if (faults.strikes("player crashed after a save", 0.7)) {
                throw new Faults.PlayerCrash();
            }
        }

        @Override
        public void remove(long id) {
            boolean kept = faults.broken == Broken.DROPPING_A_RECLAIMED_STACK
                    && Holdings.staleStacks(
                                    CustodyState.decode(save.relayState()),
                                    hub.load().docks())
                            .contains(id);
            if (!kept) {
                super.remove(id);
            }
        }

        @Override
        public boolean acceptsDock(String owner, long craftId) {
            return !faults.strikes("dock declined", 1);
        }

        @Override
        public boolean fuse(long dockerId, ToyCraft craft, String guest) {
            return !faults.strikes("fuse refused", 0.5) && super.fuse(dockerId, craft, guest);
        }
    }
}
