package dev.waystation.router.client.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Any bytes are refused with an IOException, or give a value whose form they are. Fuzz it with {@code bin/fuzz Codec}. */
public final class CodecFuzzTest {
    CodecFuzzTest() {}

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Codec.txt")
    void holdsForTheKeptInputsAndForEachOfTheirBitsFlipped(String base64) {
        byte[] input = Base64.getDecoder().decode(base64);
        fuzzerTestOneInput(input);
        for (int bit = 0; bit < Byte.SIZE * input.length; bit++) {
            byte[] flipped = input.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            fuzzerTestOneInput(flipped);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Everything value;
        try {
            value = Everything.CODEC.decode(input);
        } catch (IOException refused) {
            return;
        }
        assertArrayEquals(input, Everything.CODEC.encode(value));
    }
}
