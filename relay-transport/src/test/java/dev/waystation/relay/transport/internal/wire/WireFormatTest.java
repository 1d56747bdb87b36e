package dev.waystation.relay.transport.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.Docking;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.transport.internal.json.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Released players and hubs send these bytes. Add to the samples, and never edit one. */
class WireFormatTest {
    private static final String OWNER = "ab".repeat(32);

    @Test
    void aDeltaKeepsItsBytes() throws IOException {
        byte[] sample = HexFormat.of()
                .parseHex("01" + "00000068" + OWNER
                        + "0000000000000010" + "00000020" + "3ff0000000000000" // The time, and the warp.
                        + "4000000000000000" + "4008000000000000" + "4010000000000000"
                        + "c000000000000000" + "0000000000000000" + "3fe0000000000000"
                        + "0002" + "cafe");
        CraftReport before = report(Instant.EPOCH, Vec3.ZERO, Vec3.ZERO, "");
        CraftReport after = report(Instant.ofEpochSecond(16, 32), new Vec3(2, 3, 4), new Vec3(-2, 0, 0.5), "cafe");

        ByteBuffer written = ByteBuffer.allocate(sample.length);
        StreamRecords.putDelta(written, after);

        assertThat(written.array()).isEqualTo(sample);
        assertThat(StreamRecords.read(ByteBuffer.wrap(sample), "reader", new HashMap<>(Map.of(OWNER, before))))
                .containsExactly(new HubLine.ReportLine(after));
    }

    @Test
    void theHubsLinesKeepTheirFields() throws IOException {
        assertLine(new HubMessage.Announcement(7, "Back at 9"), """
                {"type":"announcement","id":7,"text":"Back at 9"}""");
        assertLine(new HubMessage.DockNews(List.of(new Docking("ada", 1, "bob", 2)), List.of(3L), List.of(4L)), """
                {"type":"dock_news","dockings":[{"owner":"ada","stack_id":1,"guest":"bob","guest_craft_id":2}],\
                "delayed":[3],"overdue":[4]}""");
        assertLine(new HubMessage.Answer(1, null, new HubMessage.Docks(2, 3, true, List.of()), null, 4, true), """
                {"type":"answer","number":1,"revision":2,"last_move":3,"last_move_accepted":true,"docks":[],\
                "move_floor":4,"recovered":true}""");
    }

    @Test
    void aHelloWithASaveKeepsItsFields() throws IOException {
        DockRecord dock =
                new DockRecord(1, new Party("ada", "Ada", 2), new Party("bob", "Bob", 3), 4, new DockPhase(1), 5);
        SaveManifest save =
                new SaveManifest(true, false, 6, 7, List.of(new SaveManifest.SavedDock(dock, 8, Move.Kind.HAND_OVER)));
        PlayerMessage hello = new PlayerMessage.Call(1, new Command.Hello("Ada", 8, 0, save));
        String sample = """
                {"type":"call","number":1,"command":{"type":"hello","handle":"Ada","settled_move":8,"pending_move":0,\
                "save":{"new_game":true,"move_floor":6,"last_omitted":7,"docks":[{"record":{"id":1,\
                "owner":{"player":"ada","handle":"Ada","craft_id":2},"guest":{"player":"bob","handle":"Bob","craft_id":3},\
                "stack_id":4,"phase":1,"epoch":5},"move":8,"kind":"hand_over"}]}}}""";

        assertThat(new String(Json.write(hello), UTF_8)).isEqualTo(sample);
        assertThat(Json.read(sample.getBytes(UTF_8), PlayerMessage.class)).isEqualTo(hello);
    }

    private static void assertLine(HubMessage message, String sample) throws IOException {
        assertThat(new String(Wire.encode(message), UTF_8)).isEqualTo(sample);
        assertThat(Json.read(sample.getBytes(UTF_8), HubLine.MessageLine.class).toMessage())
                .isEqualTo(message);
    }

    private static CraftReport report(Instant time, Vec3 r, Vec3 v, String extra) {
        GameBytes bytes = GameBytes.of(HexFormat.of().parseHex(extra));
        return CraftReport.of(
                OWNER, time, List.of(new CraftState(1, "Kestrel", "", "Sol", "earth", r, v, false, bytes)));
    }
}
