package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.custody.CustodyStateFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One seeded run of three or four players and a hub under faults. Safety is checked on what is stored after every
 * write, and on the running game after every step. Recovery is checked at the end. With accidents, keys and saves are
 * lost, backups restored and orders given too; from the first of those on, a part may be lost or doubled if the host is told.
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
    private final boolean accidents;
    private final List<String> lostKeys = new ArrayList<>();
    private boolean exact = true;

    Simulation(long seed, Faults.Broken broken, boolean accidents) {
        this.accidents = accidents;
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
        Set<String> reached = new HashSet<>(faults.reached);
        settle();
        if (exact) {
            assertEachPartIsHome();
            assertThat(faults.reached).as("no craft was destroyed").doesNotContain("chip DOCK_LOST");
            assertThat(hub.incidents).as("no crash is an incident").isEmpty();
        } else {
            reached.addAll(assertEveryLossAndDoubleWasReported());
        }
        return reached;
    }

    private void act(SimulatedPlayer player) {
        if (accidents && faults.random.nextInt(25) == 0) {
            haveAnAccident(player);
        } else if (faults.strikes("hub crashed between steps", 0.03)) {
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

    private void haveAnAccident(SimulatedPlayer player) {
        int kind = faults.random.nextInt(12);
        if (kind < 4) {
            hub.backUp();
            return;
        }
        if (kind < 8) {
            if (hub.hasBackup()) {
                exact = false;
                hub.restore();
                faults.reached.add("backup restored");
            }
            return;
        }
        if (player.isOnline()) {
            player.crash();
        }
        String key = player.name;
        exact = false;
        switch (kind) {
            case 8 -> {
                faults.reached.add("save lost, player starts afresh");
                player.loseTheSave(true);
            }
            case 9 -> {
                faults.reached.add("save lost, host resets");
                player.loseTheSave(false);
                hub.order(world -> world.reset(key));
            }
            case 10 -> {
                player.loseTheKey();
                lostKeys.add(key);
                hub.order(world -> world.remove(key));
            }
            default -> {
                faults.reached.add("host forgets a player who comes back");
                player.chainWentBack = true;
                hub.order(world -> world.remove(key));
            }
        }
    }

    /** Returns what came of the accidents. A part that was never in a dock can only have gone with its own save. */
    private Set<String> assertEveryLossAndDoubleWasReported() {
        List<String> held = players.stream()
                .flatMap(player -> player.world.fleet.stream())
                .flatMap(craft -> craft.names().stream())
                .toList();
        Set<String> travelled =
                hub.partsByDock.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
        Set<String> outcomes = new HashSet<>();
        for (String part : players.stream()
                .flatMap(player -> player.partsMade.stream())
                .filter(travelled::contains)
                .toList()) {
            int copies = Collections.frequency(held, part);
            boolean wentWithItsSave = copies == 0 && players.stream().noneMatch(player -> player.isPlaying(part));
            if (copies != 1 && !wentWithItsSave) {
                outcomes.add(copies == 0 ? "loss reported" : "double reported");
                assertThat(hub.incidents.stream().anyMatch(incident -> names(incident, part)))
                        .as("unreported: %s exists %s times, after %s", part, copies, hub.incidents)
                        .isTrue();
            }
        }
        return outcomes.isEmpty() ? Set.of("accidents cost nothing") : outcomes;
    }

    private boolean names(Incident incident, String part) {
        return (incident.anyCraft() && part.startsWith(incident.owner() + "-"))
                || incident.docks().stream()
                        .anyMatch(dock -> hub.partsByDock
                                .getOrDefault(dock.id(), Set.of())
                                .contains(part));
    }

    private void settle() {
        // A restored backup can bring a forgotten key back.
        lostKeys.forEach(key -> hub.order(world -> world.remove(key)));
        int quiet = 0;
        for (int round = 0; round < MAX_SETTLING_ROUNDS && quiet < QUIET_ROUNDS; round++) {
            players.stream().filter(player -> !player.isOnline()).forEach(SimulatedPlayer::join);
            for (SimulatedPlayer player : players) {
                player.tick(300);
                player.releaseAnyGuest();
            }
            quiet = hub.load().docks().isEmpty() ? quiet + 1 : 0;
        }
        assertThat(hub.load().docks())
                .allMatch(dock -> lostKeys.stream().anyMatch(dock.record()::involves), "of a key that is lost");
    }

    private void assertEachPartIsHome() {
        for (SimulatedPlayer player : players) {
            assertThat(player.world.labels())
                    .containsExactlyInAnyOrderElementsOf(allParts.stream()
                            .filter(part -> part.startsWith(player.name))
                            .toList());
        }
    }

    private void assertEachPartHeldOnce(Function<SimulatedPlayer, ToyWorld.Save> stateOf) {
        if (!exact) {
            return;
        }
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
        CustodyState state = CustodyStateFormat.decode(save.relayState());
        List<String> fleet = save.fleet().stream()
                .map(craft -> craft.id() + "=" + craft.labels())
                .toList();
        return "%s has %s, holding %s, pending %s".formatted(player, fleet, state.held, state.pending);
    }
}
