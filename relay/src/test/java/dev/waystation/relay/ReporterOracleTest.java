package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.Vec3;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ReporterOracleTest {
    @TestFactory
    Stream<DynamicTest> reportsGoOnTheSameTicks() throws IOException {
        return Oracle.cases("reporter.jsonl", line -> {
            ToyWorld world = new ToyWorld(Instant.EPOCH);
            world.system = line.get("system").asText();
            line.get("mu")
                    .properties()
                    .forEach(mu ->
                            world.bodies.put(mu.getKey(), new Body(mu.getValue().asDouble(), Vec3.ZERO)));
            List<CraftReport> sent = new ArrayList<>();
            Reporter reporter = new Reporter(RelaySettings.DEFAULTS, sent::add);
            ObjectNode state = JsonNodeFactory.instance.objectNode();
            for (JsonNode tick : line.get("ticks")) {
                tick.path("set").properties().forEach(field -> state.set(field.getKey(), field.getValue()));
                CraftReport report = report(state, world.system);
                sent.clear();
                reporter.tick(
                        world,
                        report,
                        TimeUnit.MILLISECONDS.toNanos(tick.get("ms").asLong()));
                assertThat(sent).as("%s", tick).isEqualTo(tick.get("sent").asBoolean() ? List.of(report) : List.of());
            }
        });
    }

    private static CraftReport report(JsonNode state, String system) {
        return new CraftReport(
                "alice",
                Oracle.time(state.path("time")),
                Oracle.list(state.path("crafts"), craft -> Oracle.craft(craft, system)),
                Oracle.id(state.path("active")),
                state.path("eff_warp").asDouble(),
                state.path("paused").asBoolean(),
                new CraftReport.Rendezvous(
                        state.path("target").asText(),
                        Oracle.time(state.path("tau")),
                        state.path("ca").asDouble(),
                        state.path("initiator").asBoolean(),
                        state.path("rate").asDouble(),
                        state.path("burning").asBoolean()),
                CraftReport.WarpWish.NONE);
    }
}
