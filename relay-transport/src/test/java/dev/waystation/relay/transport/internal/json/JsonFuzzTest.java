package dev.waystation.relay.transport.internal.json;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
        check(input, PlayerJson::read, PlayerJson::write);
        check(input, HubJson::read, HubJson::write);
    }

    private static <T> void check(byte[] input, JsonIn.Reader<T> reader, JsonOut.Writer<T> writer)
            throws BadJsonException {
        T message;
        try {
            message = JsonIn.read(input, reader);
        } catch (BadJsonException e) {
            assertTrue(e.getMessage().matches("[ -~]{1,310}"), e.getMessage());
            return;
        }
        byte[] json = JsonOut.bytes(message, writer);
        for (byte b : json) {
            assertTrue(b != '\n', "the hub's messages end at a line break");
        }
        assertArrayEquals(json, JsonOut.bytes(JsonIn.read(json, reader), writer));
    }
}
