package dev.waystation.relay.transport.internal.json;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.internal.wire.HubLine;
import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Any bytes are refused in a short printable line, or are a message that survives a round trip. Fuzz it with {@code bin/fuzz Json}. */
public final class JsonFuzzTest {
    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Json.txt")
    void holdsForTheKeptInputs(String base64) throws BadJsonException {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    public static void fuzzerTestOneInput(byte[] input) throws BadJsonException {
        check(input, PlayerMessage.class);
        check(input, HubLine.class);
    }

    private static <T> void check(byte[] input, Class<T> type) throws BadJsonException {
        T message;
        try {
            message = Json.read(input, type);
        } catch (BadJsonException e) {
            assertTrue(e.getMessage().matches("[ -~]{1,310}"), e.getMessage());
            return;
        }
        if (message instanceof HubLine.MessageLine line) {
            assertEquals(line.toMessage(), ((HubLine.MessageLine) HubLine.of(line.toMessage())).toMessage());
        }
        byte[] json = Json.write(message);
        for (byte b : json) {
            assertTrue(b != '\n', "the hub's messages end at a line break");
        }
        assertArrayEquals(json, Json.write(Json.read(json, type)));
    }
}
