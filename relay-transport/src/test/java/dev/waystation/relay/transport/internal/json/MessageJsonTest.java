package dev.waystation.relay.transport.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Docking;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.transport.internal.wire.HubLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageJsonTest {
    private static final Instant TIME = Instant.parse("2400-02-29T01:02:03.040Z");
    private static final Cargo CARGO = new Cargo(GameBytes.of(new byte[] {0, -1, '\n'}), TIME, "bob");
    private static final CraftState CRAFT =
            CraftState.flying(-1, "Kestrel", "Sol", "earth", new Vec3(7e6, -0.0, 0.1), new Vec3(0, 7546, 1e-300));
    private static final CraftReport REPORT = CraftReport.of("ada", TIME, List.of(CRAFT));

    @Test
    void everyMessageOfAPlayerSurvivesARoundTrip() throws BadJsonException {
        List<Command> commands = List.of(
                new Command.Hello("Zoë 🚀", -1, Long.MIN_VALUE),
                new Command.Claim(1, "bob", 2),
                new Command.Request(Command.Verb.RECLAIM_ANYWHERE, 3),
                new Command.Commit(new Move(-2, 4, Move.Kind.HAND_OVER, 5, 6, 7, CARGO)),
                new Command.Commit(new Move(1, 0, Move.Kind.TAKE_HOME, 5, 6, 7, null)),
                new Command.KeepCopy(8, 9, CARGO),
                new Command.KeepCopy(8, 9, null),
                new Command.Note(10, 11, Command.Step.SAW_LATCH, TIME));
        List<PlayerMessage> messages =
                new ArrayList<>(List.of(new PlayerMessage.Report(REPORT), new PlayerMessage.Refresh(12)));
        commands.forEach(command -> messages.add(new PlayerMessage.Call(13, command)));

        assertCoversEveryKind(commands, Command.class);
        assertCoversEveryKind(messages, PlayerMessage.class);
        for (PlayerMessage message : messages) {
            assertThat(Json.read(Json.write(message), PlayerMessage.class)).isEqualTo(message);
        }
    }

    @Test
    void everyMessageOfTheHubSurvivesARoundTrip() throws BadJsonException {
        DockRecord record =
                new DockRecord(1, new Party("ada", "Ada", 2), new Party("bob", "Bob", 3), 4, new DockPhase(-7), 5);
        DockSnapshot full = new DockSnapshot(
                record,
                EnumSet.allOf(DockSnapshot.Flag.class),
                new DockSnapshot.Parked(DockSnapshot.Leg.HOME, CARGO),
                CARGO,
                TIME);
        HubMessage.Docks docks = new HubMessage.Docks(6, -1, true, List.of(full, DockSnapshot.of(record)));
        Refusal refusal = new Refusal(Refusal.Cause.STALE_SAVE, "Load\nit.");
        List<HubMessage> messages = List.of(
                new HubMessage.WhoIsThere(),
                new HubMessage.DockNews(List.of(new Docking("ada", -1, "bob", 2)), List.of(3L), List.of(4L, 5L)),
                new HubMessage.Announcement(-1, "Back at 9 🚀"),
                new HubMessage.Answer(7, refusal, docks, TIME),
                new HubMessage.Answer(7, null, docks, null),
                docks,
                new HubMessage.Report(REPORT),
                new HubMessage.Presence("ada", "Ada", HubMessage.Status.AWAY),
                new HubMessage.Closed(refusal));

        assertCoversEveryKind(messages, HubMessage.class);
        for (HubMessage message : messages) {
            assertThat(Json.read(Json.write(HubLine.of(message)), HubLine.MessageLine.class)
                            .toMessage())
                    .isEqualTo(message);
        }
    }

    @Test
    void theLargestFleetIsWithinTheBoundOnValues() throws BadJsonException {
        CraftState craft = new CraftState(1, "n", "g", "s", "p", CRAFT.r(), CRAFT.v(), true, CARGO.craft());
        PlayerMessage report = new PlayerMessage.Report(
                CraftReport.of("ada", TIME, Collections.nCopies(CraftReport.MAX_CRAFTS, craft)));

        assertThat(Json.read(Json.write(report), PlayerMessage.class)).isEqualTo(report);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []                                                          | expected a JSON object
            {}                                                          | type: is missing
            {"type":"fly\\u001b"}                                       | type: "fly?" is not known
            {"type":"refresh","revision":-1}                            | revision: expected a whole number from 0 to 18446744073709551615
            {"type":"refresh","revision":1}{}                           | text follows the end of the object
            {"type":"call","number":1,"command":{"type":"claim"}}       | command.craft_id: is missing
            {"type":"report","report":{"paused":1}}                     | report.paused: expected true or false
            {"type":"report","report":{"crafts":[{},7]}}                | report.crafts[1]: expected an object
            {"type":"report","report":{"crafts":[{},{"r":{"Y":1e999}}]}} | report.crafts[1].r.Y: expected a finite number
            {"type":"report","report":{"crafts":[{"r":{"X":NaN}}]}}     | report.crafts[0].r.X: not valid JSON: Non-standard token 'NaN'
            {"type":"report","report":{"crafts":[{"extra":"*"}]}}       | report.crafts[0].extra: expected base64
            {"type":"report","report":{"rendezvous_tau":"9999-12-31T23:00:00-05:00"}} | report.rendezvous_tau: expected a time such as "2000-01-01T12:00:00Z", in the years 0 to 9999
            """)
    void aRefusalNamesTheField(String json, String words) {
        assertThatThrownBy(() -> read(json)).hasMessage(words);
    }

    @Test
    void sizeAndDepthAreBounded() throws BadJsonException {
        assertThat(read(refreshWith("[".repeat(15) + "]".repeat(15)))).isEqualTo(new PlayerMessage.Refresh(1));
        assertThatThrownBy(() -> read(refreshWith("[".repeat(16) + "]".repeat(16))))
                .hasMessageContainingAll("x[0][0]", "depth (17) exceeds the maximum allowed (16");
        assertThatThrownBy(() -> read(refreshWith("[" + "0,".repeat(100_000) + "0]")))
                .hasMessageContainingAll("x[", "Token count");
        assertThatThrownBy(() -> read(refreshWith("1".repeat(401))))
                .hasMessageContainingAll("x: ", "Number value length");
        assertThatThrownBy(() -> read(reportWith("{\"name\":\"" + "n".repeat(257) + "\"}")))
                .hasMessage("report.crafts[0]: name has 257 characters; the limit is 256");
        assertThatThrownBy(() -> read(reportWith("{},".repeat(1024) + "{}")))
                .hasMessage("report: crafts has 1025 entries; the limit is 1024");
    }

    private static String refreshWith(String value) {
        return "{\"type\":\"refresh\",\"revision\":1,\"x\":" + value + "}";
    }

    private static String reportWith(String crafts) {
        return "{\"type\":\"report\",\"report\":{\"crafts\":[" + crafts + "]}}";
    }

    private static PlayerMessage read(String json) throws BadJsonException {
        return Json.read(json.getBytes(UTF_8), PlayerMessage.class);
    }

    private static void assertCoversEveryKind(List<?> values, Class<?> sealed) {
        assertThat(values).<Class<?>>extracting(Object::getClass).containsOnly(sealed.getPermittedSubclasses());
    }
}
