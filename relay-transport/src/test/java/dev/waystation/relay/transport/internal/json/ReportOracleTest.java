package dev.waystation.relay.transport.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Oracle;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Reports read and write as the original's do. Values must be equal, not bytes: we write every time in UTC, an empty fleet
 * as {@code []}, and numbers and escapes in Jackson's way. Where we are stricter on purpose, {@link #isOverOurBounds} says so.
 */
class ReportOracleTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> reportsHaveTheOriginalsValues() throws IOException {
        return Oracle.cases("reports.jsonl", line -> {
            byte[] input =
                    line.get(line.has("input") ? "input" : "json").asText().getBytes(UTF_8);
            JsonNode theirs =
                    line.hasNonNull("json") ? MAPPER.readTree(line.get("json").asText()) : null;
            if (theirs == null || isOverOurBounds("", theirs)) {
                assertThatThrownBy(() -> Json.read(input, CraftReport.class)).isInstanceOf(BadJsonException.class);
                return;
            }
            CraftReport report = Json.read(input, CraftReport.class);
            byte[] ours = Json.write(report);

            assertThat(values("", MAPPER.readTree(ours))).isEqualTo(values("", theirs));
            assertThat(Json.read(line.get("json").asText().getBytes(UTF_8), CraftReport.class)
                            .crafts())
                    .isEqualTo(Json.read(ours, CraftReport.class).crafts());
            assertFacts(report, line.get("facts"));
        });
    }

    /** The original has no bound on a text or a fleet, and lets an offset carry a time out of the years 0 to 9999. */
    private static boolean isOverOurBounds(String key, JsonNode node) {
        if (isTime(key)) {
            int year = instant(node.asText()).atOffset(ZoneOffset.UTC).getYear();
            return year < 0 || year > 9999;
        }
        boolean over = node.isTextual() ? node.asText().length() > 256 : node.size() > CraftReport.MAX_CRAFTS;
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            over |= isOverOurBounds(field.getKey(), field.getValue());
        }
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            over |= isOverOurBounds("", node.get(i));
        }
        return over;
    }

    /** Keys in their order, each with what its value means. */
    private static Object values(String key, JsonNode node) {
        if (node.isContainerNode() || node.isNull()) {
            List<Object> parts = new ArrayList<>();
            if (node.isArray()) {
                node.forEach(entry -> parts.add(values("", entry)));
            }
            node.properties()
                    .forEach(field -> parts.add(Map.entry(field.getKey(), values(field.getKey(), field.getValue()))));
            return parts;
        }
        if (node.isNumber()) {
            return key.endsWith("id") ? node.bigIntegerValue() : (Object) (node.doubleValue() + 0.0);
        }
        return isTime(key) ? instant(node.asText()) : node;
    }

    private static boolean isTime(String key) {
        return key.equals("subspace_time") || key.equals("rendezvous_tau");
    }

    /** The JDK's offsets end at 18 hours, and the original's do not. */
    private static Instant instant(String time) {
        if (time.endsWith("Z")) {
            return Instant.parse(time);
        }
        int zone = time.length() - "+00:00".length();
        int minutes = 60 * Integer.parseInt(time, zone + 1, zone + 3, 10) + Integer.parseInt(time.substring(zone + 4));
        return LocalDateTime.parse(time.substring(0, zone))
                .minusMinutes(time.charAt(zone) == '-' ? -minutes : minutes)
                .toInstant(ZoneOffset.UTC);
    }

    private static void assertFacts(CraftReport report, JsonNode facts) {
        assertThat(report.owner()).isEqualTo(facts.get("owner").asText());
        assertThat(report.crafts()).hasSize(facts.get("crafts").asInt());
        assertThat(report.subspaceTime()).isEqualTo(unixTime(facts.get("subspace_time")));
        assertThat(report.rendezvous().tau()).isEqualTo(unixTime(facts.get("rendezvous_tau")));
        assertThat(report.activeCraft()
                        .map(CraftState::id)
                        .map(Long::toUnsignedString)
                        .orElse(""))
                .isEqualTo(facts.at("/active/id").asText());
    }

    private static Instant unixTime(JsonNode time) {
        return time == null
                ? CraftReport.Rendezvous.NO_TIME
                : Instant.ofEpochSecond(time.get(0).asLong(), time.get(1).asLong());
    }
}
