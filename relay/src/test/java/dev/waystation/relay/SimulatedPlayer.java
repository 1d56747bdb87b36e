package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.Faults.Broken;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.custody.CustodyStateFormat;
import dev.waystation.relay.internal.session.HubSession;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A player who presses keys at random, in a game whose saves fail and whose process dies. */
final class SimulatedPlayer {
    private static final long TICK_NANOS = 500_000_000L;
    private static final RelaySettings SETTINGS = RelaySettings.DEFAULTS
            .withTick(Duration.ofNanos(TICK_NANOS))
            .withPendingTimeout(Duration.ofDays(1), Duration.ofSeconds(8));

    /** The key, which is also the handle. */
    String name;

    /** Every part that a game of this player's began with. */
    final List<String> partsMade = new ArrayList<>();

    final ToyWorld world;

    private final List<ToyWorld.Save> olderSaves = new ArrayList<>();
    private final SimulatedHub hub;
    private final Faults faults;
    private final Runnable afterSave;
    private Relay relay;
    private long nanos;
    private int games;
    private int game;
    private final IdentityHashMap<ToyWorld.Save, Integer> gameOfSave = new IdentityHashMap<>();
    private boolean afresh;

    /** Whether a hub has lost count of this key's moves, or has let in a save that was behind its count. */
    boolean chainWentBack;

    SimulatedPlayer(String name, SimulatedHub hub, Faults faults, Runnable afterSave) {
        this.name = name;
        this.hub = hub;
        this.faults = faults;
        this.afterSave = afterSave;
        this.world = new FlakyWorld(newFleet());
    }

    /** Every world counts from 1, so ids collide. A part's name starts with its player's. */
    private ToyCraft[] newFleet() {
        game = ++games;
        ToyCraft[] fleet = LongStream.rangeClosed(1, 3)
                .mapToObj(id -> ToyCraft.of(
                        id,
                        Table.orbit(7e6 + 1e6 * faults.random.nextDouble(), 0),
                        List.of(name + "-" + games + "-" + id)))
                .toArray(ToyCraft[]::new);
        Stream.of(fleet).forEach(craft -> partsMade.addAll(craft.names()));
        return fleet;
    }

    /** The player begins a new game, and may still find an old save later. */
    void loseTheSave(boolean startAfresh) {
        world.load(new ToyWorld(Instant.EPOCH, newFleet()).save);
        afresh = startAfresh;
    }

    /** The player tries the old save with a new key, and then begins a new game. */
    void loseTheKey() {
        ToyWorld.Save save = world.save;
        name += "x";
        olderSaves.clear();
        Refusal refusal = tryToLogIn(save);
        faults.reached.add("lost key " + (refusal == null ? "let in" : refusal.cause()));
        // A save that no hub has seen is a new game to all concerned.
        assertThat(refusal != null || CustodyStateFormat.decode(save.relayState()).settledMove == 0)
                .isTrue();
        loseTheSave(false);
    }

    boolean isOnline() {
        return relay != null;
    }

    /** The running game, as a save made now would have it. */
    ToyWorld.Save runningState() throws IOException {
        return world.snapshot(((DockAgent) relay.docks()).custody.relayState());
    }

    void join() {
        relay = new Relay(world, hub.connect(name), name, SETTINGS, faults.random::nextLong, afresh && isNewGame());
    }

    private boolean isNewGame() {
        return CustodyStateFormat.decode(world.savedRelayState()).newGame;
    }

    /** Whether the part is from the game that the player is playing now, and not from one whose save they lost. */
    boolean isPlaying(String part) {
        return part.startsWith(name + "-" + game + "-");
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
        Refusal refusal = tryToLogIn(older);
        faults.reached.add(refusal == null ? "older save let in" : "older save " + refusal.cause());
        if (refusal == null) {
            world.load(older);
            chainWentBack |= hub.incidents.stream()
                    .anyMatch(incident -> incident.cause() == Incident.Cause.RESET
                            && incident.owner().equals(name));
            game = gameOfSave.get(older);
            afresh = true; // It counts only if this turns out to be the new game that it once was.
            afterSave.run();
        }
    }

    private Refusal tryToLogIn(ToyWorld.Save save) {
        ToyWorld copy = new ToyWorld(Instant.EPOCH);
        copy.load(save);
        faults.enabled = false;
        HubSession login = new Custody<>(copy, hub.connect(name), name, SETTINGS.tuning, () -> 1, false).session;
        login.pump();
        hub.disconnect(name);
        faults.enabled = true;
        return login.ended();
    }

    void tick(long simSeconds) {
        world.time = world.time.plusSeconds(simSeconds);
        nanos += TICK_NANOS;
        RelayFrame frame = relay.tick(nanos);
        if (frame.ended().isPresent() && isNewGame() && !afresh) {
            // The reset that made way for this game went with a restored backup.
            faults.reached.add("new game refused");
            afresh = true;
            crash();
            return;
        }
        if (frame.ended().isPresent() && chainWentBack) {
            // A backup from before that has brought back a longer chain than the player has made since.
            faults.reached.add("shorter chain refused");
            crash();
            hub.order(world -> world.reset(name));
            return;
        }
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
        if (isOnline() && relay.docks().records().stream().anyMatch(record -> record.isIn(DockPhase.ACTIVE))) {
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
            gameOfSave.put(save, game);
            super.checkpoint(relayState);
            CustodyState.Pending pending = CustodyStateFormat.decode(relayState).pending;
            if (pending != null && pending.move().cargo() != null) {
                hub.carried(pending.move().dockId(), ToyCraft.in(pending.move().cargo()));
            }
            afterSave.run();
            if (faults.strikes("player crashed after a save", 0.7)) {
                throw new Faults.PlayerCrash();
            }
        }

        @Override
        public void remove(long id) {
            boolean kept = faults.broken == Broken.DROPPING_A_RECLAIMED_STACK
                    && Holdings.staleStacks(
                                    CustodyStateFormat.decode(save.relayState()),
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
