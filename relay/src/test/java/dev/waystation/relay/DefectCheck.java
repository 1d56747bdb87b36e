package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.internal.custody.CustodyStateFormat;
import dev.waystation.relay.internal.orbit.SimTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Plays a scenario in which the original went wrong, and checks what should have held instead. */
final class DefectCheck {
    /** Fusing and the push move a craft by tens of metres; a clock gap that is ignored moves it by kilometres. */
    private static final double MAX_DRIFT = 200;

    private final JsonNode line;
    private final DockScenario scenario;
    private final Map<String, String> homes = new TreeMap<>();
    private final Map<String, Motion> origins = new HashMap<>();

    DefectCheck(JsonNode line, DockScenario scenario) {
        this.line = line;
        this.scenario = scenario;
        scenario.worlds.forEach((player, world) -> world.fleet.forEach(craft -> {
            craft.names().forEach(part -> homes.put(part, player));
            noteOrbit(world, craft);
        }));
    }

    private void noteOrbit(ToyWorld world, ToyCraft craft) {
        Motion atStart = Propagator.KEPLER.step(
                craft.motion().r(),
                craft.motion().v(),
                world.body("earth").mu(),
                SimTime.secondsBetween(world.time, scenario.start));
        craft.names().forEach(part -> origins.put(part, atStart));
    }

    void run() throws IOException {
        int parts = homes.size();
        for (JsonNode step : line.get("steps")) {
            String op = step.get("op").asText();
            ToyWorld world = scenario.worlds.get(step.path("as").asText());
            long craftId = Oracle.id(step.path("craft_id"));
            if (op.equals("vanish")) {
                world.find(craftId).ifPresent(craft -> craft.names().forEach(homes::remove));
            }
            scenario.play(step);
            if (op.equals("place")) {
                world.find(craftId).ifPresent(craft -> noteOrbit(world, craft));
            }
            assertEachPartHeldOnce();
        }
        if (homes.size() == parts) {
            assertThat(scenario.chips).extracting(Chip::kind).doesNotContain(Chip.Kind.DOCK_LOST);
        }
        switch (line.get("defect").asText()) {
            case "stale_state" -> assertOnTheirOrbits();
            case "latch_dropped" ->
                assertThat(scenario.venue.ledger().records()).anyMatch(record -> record.isIn(DockPhase.COOLDOWN));
            default -> {}
        }
        scenario.switchToPerTick();
        assertNobodyWaitsForTheAbsent();
        scenario.worlds.values().forEach(world -> world.readsTheFuture = true);
        scenario.worlds.keySet().forEach(scenario::connect);
        partEveryone();
        scenario.worlds.forEach((player, world) -> assertThat(world.labels())
                .containsExactlyInAnyOrderElementsOf(homes.keySet().stream()
                        .filter(part -> homes.get(part).equals(player))
                        .toList()));
    }

    private void assertEachPartHeldOnce() {
        List<String> held = new ArrayList<>();
        List<DockSnapshot> docks = scenario.venue.ledger().fullRecords();
        docks.stream()
                .filter(dock -> dock.parked() != null)
                .forEach(dock -> held.addAll(ToyCraft.in(dock.parked().cargo()).names()));
        scenario.worlds.forEach((player, world) -> {
            Set<Long> stale = scenario.online.containsKey(player)
                    ? Set.of()
                    : Holdings.staleStacks(CustodyStateFormat.decode(world.savedRelayState()), docks);
            world.fleet.stream()
                    .filter(craft -> !stale.contains(craft.id()))
                    .flatMap(craft -> craft.parts().stream())
                    .forEach(part -> {
                        held.add(part.name());
                        assertThat(part.tag().isEmpty() ? player : part.tag())
                                .as("owner of " + part)
                                .isEqualTo(homes.get(part.name()));
                    });
        });
        assertThat(held).containsExactlyInAnyOrderElementsOf(homes.keySet());
    }

    private void assertOnTheirOrbits() {
        scenario.worlds
                .values()
                .forEach(world -> world.fleet.forEach(craft -> {
                    Motion origin = origins.get(craft.names().get(0));
                    Motion expected = Propagator.KEPLER.step(
                            origin.r(),
                            origin.v(),
                            world.body("earth").mu(),
                            SimTime.secondsBetween(scenario.start, world.time));
                    assertThat(craft.motion().r().distanceTo(expected.r())).isLessThan(MAX_DRIFT);
                }));
    }

    private void assertNobodyWaitsForTheAbsent() {
        for (DockSnapshot dock : scenario.venue.ledger().fullRecords()) {
            String guest = dock.record().guest().player();
            Cargo offered = dock.cargo(DockSnapshot.Leg.TO_FUSE);
            if (offered != null && scenario.online.containsKey(guest)) {
                assertThat(Duration.between(offered.at(), scenario.worlds.get(guest).time))
                        .isLessThan(Duration.ofDays(1));
            }
        }
        partEveryone();
        scenario.online
                .keySet()
                .forEach(player ->
                        assertThat(scenario.worlds.get(player).labels()).noneMatch(label -> label.contains("@")));
    }

    private void partEveryone() {
        for (int round = 0; round < 12; round++) {
            for (DockAgent agent : scenario.online.values()) {
                agent.requestRelease(0).join();
                agent.reconcile();
            }
            assertEachPartHeldOnce();
        }
    }
}
