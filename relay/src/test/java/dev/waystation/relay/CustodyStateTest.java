package dev.waystation.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Move;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.custody.CustodyStateFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CustodyStateTest {
    @Test
    void aCheckpointOfVersion1StillOpens() throws IOException {
        CustodyState state =
                CustodyStateFormat.decode(Files.readAllBytes(Path.of("src/test/resources/saves/agent-state-1.bin")));

        assertThat(state.settledMove).isEqualTo(-2);
        assertThat(state.held).isEqualTo(Map.of(3L, new CustodyState.Held(4, 5)));
        assertThat(state.pending)
                .isEqualTo(new CustodyState.Pending(
                        new Move(6, -2, Move.Kind.FUSE, 3, 4, 5, cargo("stack")),
                        5,
                        cargo("tug"),
                        new Chip(Chip.Kind.DOCKED, "Bob", "")));
    }

    @Test
    void aCheckpointOfVersion2StillOpensWhole() throws IOException {
        byte[] sample = Files.readAllBytes(Path.of("src/test/resources/saves/agent-state-2.bin"));

        CustodyState state = CustodyStateFormat.decode(sample);

        assertThat(state.held).isEqualTo(Map.of(2L, new CustodyState.Held(0, 1)));
        assertThat(state.arrivals).containsOnlyKeys(new CustodyState.Pair(1, "ada", 1));
        assertThat(state.pending.move().kind()).isEqualTo(Move.Kind.FUSE);
        assertThat(CustodyStateFormat.encode(state)).isEqualTo(sample);
    }

    private static Cargo cargo(String craft) {
        return new Cargo(GameBytes.of(craft.getBytes(UTF_8)), Table.START.plusNanos(5), "bob");
    }
}
