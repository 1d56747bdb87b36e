package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.RendezvousStatus.Arm;
import dev.waystation.relay.RendezvousStatus.Proposal;
import dev.waystation.relay.internal.ghost.ActiveCraft;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CoWarpOracleTest {
    private static final Ghosts GHOSTS = new Ghosts(RelaySettings.DEFAULTS);

    @TestFactory
    Stream<DynamicTest> peersCouplingContactAndRendezvousMatch() throws IOException {
        return Oracle.cases("cowarp.jsonl", line -> {
            JsonNode viewer = line.get("viewer");
            ToyWorld world = world(line);
            Map<String, String> handles = Oracle.handles(line);
            List<Peer> peers = GHOSTS.coWarpPeersFrom(
                    world,
                    Oracle.reports(line),
                    handles,
                    viewer.get("owner").asText(),
                    Set.copyOf(Oracle.strings(line.path("live"))),
                    Set.copyOf(Oracle.strings(line.path("away"))));
            assertThat(peers).hasSize(line.path("peers").size());
            for (int i = 0; i < peers.size(); i++) {
                assertPeer(peers.get(i), line.get("peers").get(i), ActiveCraft.of(world));
            }

            Map<String, String> previous = new LinkedHashMap<>();
            Oracle.strings(line.path("prev_coupled"))
                    .forEach(owner -> previous.put(owner, handles.getOrDefault(owner, "")));
            SharedTime time = new SharedTime(world, RelaySettings.DEFAULTS);
            time.clock
                    .rendezvous()
                    .set(arm(viewer.path("arm")), viewer.path("coasting").asBoolean());
            CoWarp coWarp = time.computeCoWarp(peers, previous);
            assertCoWarp(coWarp, line.get("cowarp"));

            Optional<Ghost> contact = GHOSTS.detectGuestContact(
                    world,
                    GHOSTS.ghostsFor(world, Oracle.reports(line), handles),
                    coWarp.coupledOwners().keySet());
            assertThat(contact.map(Ghost::owner).orElse(""))
                    .isEqualTo(line.at("/contact/owner").asText());
            assertThat(contact.map(ghost -> ghost.craft().id()).orElse(0L))
                    .isEqualTo(Oracle.id(line.at("/contact/craft_id")));

            JsonNode outcome = line.has("drive") ? line.get("drive") : line;
            if (line.has("drive")) {
                List<Chip> chips = time.drive(peers);
                assertDrive(time.status(), chips, outcome);
                coWarp = time.computeCoWarp(peers, previous);
            }
            assertThat(time.effectiveWarp(coWarp))
                    .isCloseTo(outcome.get("effective_warp").asDouble(), within(1e-6));
        });
    }

    private static ToyWorld world(JsonNode line) {
        ToyWorld world = Oracle.viewer(line);
        JsonNode craft = line.at("/viewer/craft");
        world.selectedWarp = line.at("/viewer/selected_warp").asDouble();
        world.paused = line.at("/viewer/paused").asBoolean();
        if (craft.isObject()) {
            String state = craft.get("state").asText();
            world.crashed = state.equals("crashed");
            world.adopt(new ToyCraft(
                    1,
                    List.of(ToyCraft.Part.parse("A")),
                    craft.get("primary").asText(),
                    new Motion(Oracle.vec(craft.get("r")), Oracle.vec(craft.get("v"))),
                    state.equals("landed"),
                    false));
        }
        return world;
    }

    private static Arm arm(JsonNode arm) {
        int rung = arm.path("brake").asInt();
        return !arm.isObject()
                ? null
                : new Arm(
                        arm.get("target").asText(),
                        Oracle.time(arm.get("tau")),
                        arm.get("ca").asDouble(),
                        arm.get("initiator").asBoolean(),
                        arm.get("approach").asBoolean(),
                        rung < 0 ? 0 : RelaySettings.DEFAULTS.tuning.ladder.get(rung));
    }

    private static void assertPeer(Peer peer, JsonNode expected, CraftState anchor) {
        CraftReport report = peer.report();
        assertThat(List.of(
                        peer.owner(),
                        peer.handle(),
                        report.subspaceTime(),
                        report.effWarp(),
                        report.paused(),
                        peer.away(),
                        peer.armed(),
                        peer.crafts().size()))
                .isEqualTo(List.of(
                        expected.get("owner").asText(),
                        expected.path("handle").asText(),
                        Oracle.time(expected.get("subspace_time")),
                        expected.path("eff_warp").asDouble(),
                        expected.path("paused").asBoolean(),
                        expected.path("away").asBoolean(),
                        expected.has("armed"),
                        expected.get("crafts").size()));
        for (int i = 0; i < peer.crafts().size(); i++) {
            Ghost ghost = peer.crafts().get(i);
            JsonNode craft = expected.get("crafts").get(i);
            assertThat(ghost.craft().primary()).isEqualTo(craft.get("primary").asText());
            Oracle.assertNear(ghost.motion().r(), craft.get("r"), 0.01);
            Oracle.assertNear(ghost.motion().v(), craft.get("v"), 1e-5);
        }
        assertThat(anchor == null ? -1 : peer.range(anchor).orElse(-1))
                .isCloseTo(expected.path("range").asDouble(-1), within(0.01));
        if (peer.armed()) {
            JsonNode armed = expected.get("armed");
            assertThat(report.activeCraft().orElseThrow().name())
                    .isEqualTo(armed.get("craft_name").asText());
            assertThat(report.rendezvous())
                    .isEqualTo(new CraftReport.Rendezvous(
                            report.rendezvous().target(),
                            Oracle.time(armed.get("tau")),
                            armed.get("ca").asDouble(),
                            armed.get("initiator").asBoolean(),
                            armed.get("rate").asDouble(),
                            armed.get("burning").asBoolean()));
        }
    }

    private static void assertCoWarp(CoWarp coWarp, JsonNode expected) {
        assertThat(coWarp.coupled()).isEqualTo(expected.get("coupled").asBoolean());
        assertThat(coWarp.minWarp()).isEqualTo(expected.get("min_warp").asDouble());
        assertThat(coWarp.partners()).isEqualTo(Oracle.strings(expected.path("partners")));
        assertThat(coWarp.newlyCoupled()).isEqualTo(Oracle.strings(expected.path("newly_coupled")));
        assertThat(coWarp.released()).isEqualTo(Oracle.strings(expected.path("released")));
        assertThat(coWarp.coupledOwners().keySet())
                .containsExactlyInAnyOrderElementsOf(expected.path("coupled_owners").properties().stream()
                        .filter(entry -> entry.getValue().asBoolean())
                        .map(Map.Entry::getKey)
                        .toList());
    }

    private static void assertDrive(RendezvousStatus status, List<Chip> chips, JsonNode expected) {
        assertThat(status.arm()).isEqualTo(arm(expected.path("arm")));
        boolean arrived = chips.stream().anyMatch(chip -> chip.kind() == Chip.Kind.RENDEZVOUS_ARRIVED);
        assertThat(List.of(arrived, status.coasting(), status.hold(), status.partnerAway()))
                .isEqualTo(Stream.of("arrived", "coasting", "hold", "partner_away")
                        .map(key -> expected.get(key).asBoolean())
                        .toList());
        assertThat(List.of(status.partnerRate(), status.publishedRate()))
                .isEqualTo(Stream.of("partner_rate", "published_rate")
                        .map(key -> expected.get(key).asDouble())
                        .toList());
        assertThat(List.of(
                        status.seat().name(),
                        status.rateHolder().name(),
                        status.waitingFor().name()))
                .isEqualTo(Stream.of("seat", "rate_holder", "wait")
                        .map(key -> expected.get(key).asText().toUpperCase(Locale.ROOT))
                        .toList());
        Proposal proposal = status.proposal();
        assertThat(proposal != null).isEqualTo(expected.hasNonNull("invite"));
        if (proposal != null) {
            assertThat(proposal.owner()).isEqualTo(expected.at("/invite/owner").asText());
            assertThat(proposal.blocked())
                    .isEqualTo(expected.at("/invite/blocked").asBoolean());
            assertThat(proposal.aheadBySeconds())
                    .isCloseTo(expected.at("/invite/ahead_by_s").asDouble(), within(1e-6));
        }
    }
}
