package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Vec3;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Reads recorded cases, from the folder in {@code relay.oracle} if that is set. */
public final class Oracle {
    private static final Map<Enum<?>, String> OTHER_WORDS = Map.of(
            Chip.Kind.TRANSFERRED, "transfer",
            Chip.Kind.LATCHED, "rearm_held",
            Refusal.Cause.STACK_UNFORMED, "no_composite");

    private Oracle() {}

    /** What the recorded cases call this constant. */
    static String word(Enum<?> constant) {
        return OTHER_WORDS.getOrDefault(constant, constant.name().toLowerCase(Locale.ROOT));
    }

    public static Stream<DynamicTest> cases(String file, ThrowingConsumer<JsonNode> check) throws IOException {
        String folder = System.getProperty("relay.oracle", "");
        List<DynamicTest> tests = new ArrayList<>();
        try (InputStream in = folder.isEmpty()
                ? Oracle.class.getResourceAsStream("/oracle/" + file)
                : Files.newInputStream(Path.of(folder, file))) {
            for (JsonNode line : new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll()) {
                String label =
                        "line " + (tests.size() + 1) + " " + line.path("name").asText();
                tests.add(DynamicTest.dynamicTest(label, () -> {
                    try {
                        check.accept(line);
                    } catch (AssertionError e) {
                        throw new AssertionError(label + ": " + e.getMessage(), e);
                    }
                }));
            }
        }
        assertThat(tests).as(file).isNotEmpty();
        return tests.stream();
    }

    static <T> List<T> list(JsonNode array, Function<JsonNode, T> read) {
        return StreamSupport.stream(array.spliterator(), false).map(read).toList();
    }

    static List<String> strings(JsonNode array) {
        return list(array, JsonNode::asText);
    }

    static Map<String, String> handles(JsonNode line) {
        Map<String, String> handles = new HashMap<>();
        line.path("handles")
                .properties()
                .forEach(entry -> handles.put(entry.getKey(), entry.getValue().asText()));
        return handles;
    }

    static Vec3 vec(JsonNode node) {
        return node.isArray()
                ? new Vec3(
                        node.get(0).asDouble(),
                        node.get(1).asDouble(),
                        node.get(2).asDouble())
                : new Vec3(
                        node.path("X").asDouble(),
                        node.path("Y").asDouble(),
                        node.path("Z").asDouble());
    }

    static Instant time(JsonNode node) {
        return node.isTextual() ? OffsetDateTime.parse(node.asText()).toInstant() : CraftReport.Rendezvous.NO_TIME;
    }

    static long id(JsonNode node) {
        return node.bigIntegerValue().longValue();
    }

    static CraftState craft(JsonNode node, String defaultSystem) {
        return new CraftState(
                id(node.path("id")),
                node.path("name").asText(),
                node.path("glyph").asText(),
                node.path("system").asText(defaultSystem),
                node.path("primary").asText(),
                vec(node.path("r")),
                vec(node.path("v")),
                node.path("landed").asBoolean(),
                GameBytes.EMPTY);
    }

    static List<CraftReport> reports(JsonNode line) {
        return list(
                line.path("reports"),
                node -> new CraftReport(
                        node.path("owner").asText(),
                        time(node.path("subspace_time")),
                        list(node.path("crafts"), craft -> craft(craft, "")),
                        id(node.path("active_craft_id")),
                        node.path("eff_warp").asDouble(),
                        node.path("paused").asBoolean(),
                        new CraftReport.Rendezvous(
                                node.path("rendezvous_target").asText(),
                                time(node.path("rendezvous_tau")),
                                node.path("rendezvous_ca").asDouble(),
                                node.path("rendezvous_initiator").asBoolean(),
                                node.path("rendezvous_rate").asDouble(),
                                node.path("rendezvous_burning").asBoolean()),
                        CraftReport.WarpWish.NONE));
    }

    static ToyWorld viewer(JsonNode line) {
        ToyWorld world = new ToyWorld(time(line.at("/viewer/time")));
        world.system = line.at("/viewer/system").asText();
        world.bodies.clear();
        line.path("bodies")
                .forEach(body -> world.bodies.put(
                        body.get("id").asText(), new Body(body.get("mu").asDouble(), vec(body.path("pos")))));
        return world;
    }

    static void assertNear(Vec3 actual, JsonNode expected, double tolerance) {
        assertThat(actual.distanceTo(vec(expected)))
                .as("%s against %s", actual, expected)
                .isLessThanOrEqualTo(tolerance);
    }
}
