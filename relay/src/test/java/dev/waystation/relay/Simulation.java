package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.internal.custody.CustodyState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One seeded run of three or four players and a hub under faults. Safety is checked on what is stored after every
 * write, and on the running game after every step. Recovery is checked at the end.
 */
final class Simulation {
    private static final int STEPS = 300;
    private static final int MAX_SETTLING_ROUNDS = 200;
    /** Enough rounds for a message that was still delayed to arrive, and for a lost one to be repeated. */
    private static final int QUIET_ROUNDS = 6;

    private final Faults faults;
    private final SimulatedHub hub;
    private final List<SimulatedPlayer> players = new ArrayList<>();
    private final List<String> allParts;

    Simulation(long seed, Faults.Broken broken) {
        Runnable checkStored = () -> assertEachPartHeldOnce(player -> player.world.save);
        this.faults = new Faults(seed, broken);
        this.hub = new SimulatedHub(faults, checkStored);
        for (int i = 3 + faults.random.nextInt(2); i > 0; i--) {
            players.add(new SimulatedPlayer("p" + i, hub, faults, checkStored));
        }
        this.allParts = players.stream()
                .flatMap(player -> player.world.labels().stream())
                .sorted()
                .toList();
    }

    /** Returns the faults, moves and chips that the run reached. */
    Set<String> run() throws IOException {
        players.forEach(SimulatedPlayer::join);
        faults.enabled = true;
        for (int step = 0; step < STEPS; step++) {
            SimulatedPlayer player = faults.pick(players);
            try {
                act(player);
            } catch (Faults.PlayerCrash crash) {
                player.crash();
            }
            if (player.isOnline()) {
                ToyWorld.Save running = player.runningState();
                assertEachPartHeldOnce(each -> each.equals(player) ? running : each.world.save);
            }
        }
        faults.enabled = false;
        Set<String> reached = Set.copyOf(faults.reached);
        settle();
        assertThat(faults.reached).as("no craft was destroyed").doesNotContain("chip DOCK_LOST");
        return reached;
    }

    private void act(SimulatedPlayer player) {
        if (faults.strikes("hub crashed between steps", 0.03)) {
            hub.restart();
        } else if (!player.isOnline()) {
            if (faults.strikes("older save tried", 0.3)) {
                player.tryAnOlderSave();
            } else if (faults.random.nextInt(8) == 0) {
                player.join();
            }
        } else if (faults.strikes("player crashed between steps", 0.15)) {
            player.crash();
        } else if (faults.random.nextInt(4) == 0) {
            player.pressAKey(faults.pick(players).name);
        } else {
            player.tick(faults.random.nextInt(20));
        }
    }

    private void settle() {
        players.stream().filter(player -> !player.isOnline()).forEach(SimulatedPlayer::join);
        int quiet = 0;
        for (int round = 0; round < MAX_SETTLING_ROUNDS && quiet < QUIET_ROUNDS; round++) {
            for (SimulatedPlayer player : players) {
                player.tick(300);
                player.releaseAnyGuest();
            }
            quiet = hub.load().docks().isEmpty() ? quiet + 1 : 0;
        }
        assertThat(hub.load().docks()).isEmpty();
        for (SimulatedPlayer player : players) {
            assertThat(player.world.labels())
                    .containsExactlyInAnyOrderElementsOf(allParts.stream()
                            .filter(part -> part.startsWith(player.name))
                            .toList());
        }
    }

    private void assertEachPartHeldOnce(Function<SimulatedPlayer, ToyWorld.Save> stateOf) {
        LedgerStorage.Entry ledger = hub.load();
        List<String> held = new ArrayList<>();
        ledger.docks().stream()
                .filter(dock -> dock.parked() != null)
                .forEach(dock -> held.addAll(ToyCraft.in(dock.parked().cargo()).names()));
        players.forEach(player -> held.addAll(Holdings.of(player.name, stateOf.apply(player), ledger)));
        Collections.sort(held);
        if (!held.equals(allParts)) {
            StringBuilder text = new StringBuilder("the parts held are " + held + ", not " + allParts);
            ledger.docks().forEach(dock -> text.append("\n").append(dock));
            players.forEach(player -> text.append("\n").append(describe(player.name, stateOf.apply(player))));
            throw new AssertionError(text);
        }
    }

    private static String describe(String player, ToyWorld.Save save) {
        CustodyState state = CustodyState.decode(save.relayState());
        List<String> fleet = save.fleet().stream()
                .map(craft -> craft.id() + "=" + craft.labels())
                .toList();
        return "%s has %s, holding %s, pending %s".formatted(player, fleet, state.held, state.pending);
    }
}
