package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GhostsOracleTest {
    @TestFactory
    Stream<DynamicTest> ghostsMatchAndEscapingCraftAreShownToo() throws IOException {
        return Oracle.cases("ghosts.jsonl", line -> {
            List<Ghost> ghosts = new ArrayList<>(new Ghosts(RelaySettings.DEFAULTS)
                    .ghostsFor(Oracle.viewer(line), Oracle.reports(line), Oracle.handles(line)));
            for (JsonNode escaping : line.path("unbound")) {
                Ghost ghost = ghosts.stream()
                        .filter(candidate ->
                                candidate.owner().equals(escaping.get("owner").asText()))
                        .min(Comparator.comparingDouble(
                                candidate -> candidate.motion().r().distanceTo(Oracle.vec(escaping.get("rel_pos")))))
                        .orElseThrow();
                assertPlaced(ghost, escaping);
                ghosts.remove(ghost);
            }
            assertThat(ghosts).hasSize(line.path("ghosts").size());
            for (int i = 0; i < ghosts.size(); i++) {
                Ghost ghost = ghosts.get(i);
                JsonNode expected = line.get("ghosts").get(i);
                assertPlaced(ghost, expected);
                Oracle.assertNear(
                        ghost.position(),
                        expected.get("pos"),
                        expected.get("tol_r").asDouble());
                assertThat(List.of(
                                ghost.owner(),
                                ghost.handle(),
                                ghost.craft().name(),
                                ghost.craft().glyph(),
                                ghost.craft().primary()))
                        .isEqualTo(Stream.of("owner", "handle", "name", "glyph", "primary")
                                .map(key -> expected.path(key).asText())
                                .toList());
            }
        });
    }

    private static void assertPlaced(Ghost ghost, JsonNode expected) {
        assertThat(ghost.craft().id()).isEqualTo(Oracle.id(expected.get("craft_id")));
        Oracle.assertNear(
                ghost.motion().r(),
                expected.get("rel_pos"),
                expected.get("tol_r").asDouble());
        Oracle.assertNear(
                ghost.motion().v(), expected.get("vel"), expected.get("tol_v").asDouble());
    }
}
