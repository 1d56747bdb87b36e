package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class DockOracleTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final List<String> PHASES = List.of("pending", "active", "cooldown");

    @TestFactory
    Stream<DynamicTest> scenariosMatchAndTheirDefectsAreGone() throws IOException {
        return Oracle.cases("dock-scenarios.jsonl", line -> check(line, new InProcessVenue()));
    }

    /** Plays one recording, with each player's name replaced by the owner that the venue gives them. */
    static void check(JsonNode recording, Venue venue) throws IOException {
        String text = recording.toString();
        Map<String, String> handles = new HashMap<>();
        for (Map.Entry<String, JsonNode> player : recording.get("start").properties()) {
            String name = player.getKey();
            String owner = venue.ownerOf(name);
            text = text.replace('"' + name + '"', '"' + owner + '"').replace('@' + name + '"', '@' + owner + '"');
            handles.put(owner, name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1));
        }
        JsonNode line = MAPPER.readTree(text);
        DockScenario scenario = new DockScenario(line, handles, venue);
        if (line.hasNonNull("defect")) {
            new DefectCheck(line, scenario).run();
        } else {
            match(line, scenario);
        }
    }

    private static void match(JsonNode line, DockScenario scenario) throws IOException {
        JsonNode worlds = line.get("start").deepCopy();
        JsonNode records = MissingNode.getInstance();
        for (JsonNode step : line.get("steps")) {
            String result = scenario.play(step);
            step.path("worlds")
                    .properties()
                    .forEach(world -> ((ObjectNode) worlds.get(world.getKey())).setAll((ObjectNode) world.getValue()));
            records = step.has("records") ? step.get("records") : records;
            try {
                assertThat(result).isEqualTo(step.path("result").asText());
                assertEvents(scenario, step);
                assertRecords(scenario.venue.ledger().fullRecords(), records);
                scenario.online.keySet().forEach(player -> assertWorld(scenario, player, worlds.get(player)));
            } catch (AssertionError e) {
                throw new AssertionError("after " + step + e.getMessage(), e);
            }
        }
    }

    private static void assertEvents(DockScenario scenario, JsonNode step) {
        assertThat(scenario.chips.stream()
                        .map(chip -> List.of(Oracle.word(chip.kind()), chip.handle()))
                        .toList())
                .isEqualTo(Oracle.list(step.path("chips"), Oracle::strings));
        scenario.chips.clear();
        scenario.worlds.forEach((player, world) -> {
            JsonNode mine = player.equals(step.path("as").asText()) ? step : MissingNode.getInstance();
            assertThat(world.targeted)
                    .isEqualTo(
                            mine.has("targeted")
                                    ? List.of(mine.at("/targeted/owner").asText() + "/" + mine.at("/targeted/craft_id"))
                                    : List.of());
            assertThat(world.safed).isEqualTo(mine.has("safed") ? List.of(Oracle.id(mine.get("safed"))) : List.of());
            world.targeted.clear();
            world.safed.clear();
        });
    }

    /** Matched by order, because the original uses a record's id again after a restart. */
    private static void assertRecords(List<DockSnapshot> docks, JsonNode expected) {
        assertThat(docks).hasSize(expected.size());
        for (int i = 0; i < docks.size(); i++) {
            DockRecord record = docks.get(i).record();
            JsonNode want = expected.get(i);
            assertThat(List.of(
                            record.phase().isKnown()
                                    ? PHASES.get(record.phase().code())
                                    : "" + record.phase().code(),
                            record.owner().player(),
                            record.guest().player()))
                    .isEqualTo(Stream.of("phase", "owner", "guest")
                            .map(key -> want.get(key).asText())
                            .toList());
            assertThat(List.of(
                            record.owner().craftId(),
                            record.stackId(),
                            record.guest().craftId()))
                    .isEqualTo(Oracle.list(want.get("ids"), Oracle::id));
            DockSnapshot.Parked parked = docks.get(i).parked();
            assertThat(parked == null ? List.of() : ToyCraft.in(parked.cargo()).names())
                    .isEqualTo(Stream.of("guest_payload", "return_payload", "transfer_payload")
                            .flatMap(key -> Oracle.strings(want.path(key)).stream())
                            .map(part -> ToyCraft.Part.parse(part).name())
                            .toList());
        }
    }

    private static void assertWorld(DockScenario scenario, String player, JsonNode expected) {
        ToyWorld world = scenario.worlds.get(player);
        assertThat(world.time).isCloseTo(scenario.timeAt(expected.get("t")), within(1, ChronoUnit.MILLIS));
        assertThat(world.active).as("active craft of " + player).isEqualTo(Oracle.id(expected.get("active")));
        assertThat(scenario.riding
                        .getOrDefault(player, Optional.empty())
                        .map(link -> link.owner() + link.craftId())
                        .orElse(""))
                .as("riding link of " + player)
                .isEqualTo(expected.at("/riding/owner").asText()
                        + expected.at("/riding/craft_id").asText());
        assertThat(world.fleet).hasSize(expected.path("crafts").size());
        for (int i = 0; i < world.fleet.size(); i++) {
            ToyCraft craft = world.fleet.get(i);
            JsonNode want = expected.get("crafts").get(i);
            assertThat(List.of(craft.id(), craft.labels(), craft.burning()))
                    .isEqualTo(List.of(
                            Oracle.id(want.get("id")),
                            Oracle.strings(want.get("parts")),
                            want.path("burning").asBoolean()));
            Oracle.assertNear(craft.motion().r(), want.get("r"), 0.1);
            Oracle.assertNear(craft.motion().v(), want.get("v"), 1e-4);
        }
    }
}
