package dev.waystation.router.client.codec;

import static dev.waystation.router.client.codec.Codecs.BOOLEAN;
import static dev.waystation.router.client.codec.Codecs.BYTES;
import static dev.waystation.router.client.codec.Codecs.INT;
import static dev.waystation.router.client.codec.Codecs.LONG;
import static dev.waystation.router.client.codec.Codecs.STRING;
import static dev.waystation.router.client.codec.Codecs.list;
import static dev.waystation.router.client.codec.Codecs.oneOf;
import static dev.waystation.router.client.codec.Codecs.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.codec.Everything.Colour;
import dev.waystation.router.client.codec.Everything.Mark;
import dev.waystation.router.client.codec.Everything.Numbers;
import dev.waystation.router.client.game.MessageTypes;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
    /** Games store and exchange this form, so it must never change. */
    private static final byte[] FORM =
            hex("01 ff 0102 20ac d804 01 3f800000 c000000000000000 036cc3a9 01 020708 02020204 00 010161 01");

    private static final Everything SAMPLE = new Everything(
            new Numbers(true, (byte) -1, (short) 258, '€', 300, -1, 1, -2),
            "lé",
            Colour.GREEN,
            new byte[] {7, 8},
            List.of(List.of(1, 2), List.of()),
            Optional.of("a"),
            new Mark());

    private static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace(" ", ""));
    }

    @Test
    void theFormIsTheDocumentedOne() throws IOException {
        assertThat(Everything.CODEC.encode(SAMPLE)).isEqualTo(FORM);
        assertThat(Everything.CODEC.decode(FORM)).usingRecursiveComparison().isEqualTo(SAMPLE);
    }

    @Test
    void aMessageThatIsCutShortAnywhereOrTooLongIsRefused() {
        for (int size = 0; size < FORM.length; size++) {
            byte[] cut = Arrays.copyOf(FORM, size);
            assertThatThrownBy(() -> Everything.CODEC.decode(cut)).isInstanceOf(EOFException.class);
        }
        assertThatThrownBy(() -> Everything.CODEC.decode(Arrays.copyOf(FORM, FORM.length + 1)))
                .hasMessageContaining("1 more bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 00",
        "63, 7e",
        "-64, 7f",
        "64, 8001",
        "9223372036854775807, feffffffffffffffff01",
        "-9223372036854775808, ffffffffffffffffff01"
    })
    void smallNumbersOfEitherSignAreShort(long value, String form) throws IOException {
        assertThat(LONG.encode(value)).isEqualTo(hex(form));
        assertThat(LONG.decode(hex(form))).isEqualTo(value);
    }

    @Test
    void aDurationIsItsNanoseconds() throws IOException {
        assertThat(Codecs.DURATION.encode(Duration.ofNanos(64))).isEqualTo(hex("8001"));
        assertThat(Codecs.DURATION.decode(hex("ffa7d6b907"))).isEqualTo(Duration.ofSeconds(-1));
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                Arguments.of(BOOLEAN, "02", "a boolean is 0 or 1"),
                Arguments.of(INT, "8080808010", "too large for an int"),
                Arguments.of(LONG, "8000", "padded"),
                Arguments.of(LONG, "ffffffffffffffffff02", "more than 64 bits"),
                Arguments.of(BYTES, "ffffffff07", "2147483647 more bytes are needed"),
                Arguments.of(BYTES, "ffffffffffffffffff01", "over the limit"),
                Arguments.of(STRING, "02c080", "Input length"),
                Arguments.of(oneOf(Colour.values()), "02", "over the limit of 1"),
                Arguments.of(list(INT, 2), "03000000", "over the limit of 2"),
                Arguments.of(list(INT, Integer.MAX_VALUE), "ffffffff07", "ends too soon"));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource("refusals")
    void whatNoWriterMakesIsRefused(BufferCodec<?> codec, String form, String problem) {
        assertThatThrownBy(() -> codec.decode(hex(form)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void theReplacementCharacterIsTextLikeAnyOther() throws IOException {
        assertThat(STRING.decode(STRING.encode("\uFFFD"))).isEqualTo("\uFFFD");
    }

    @Test
    void whatCouldNotBeReadIsRefusedAtTheSender() {
        assertThatThrownBy(() -> list(INT, 1).encode(List.of(1, 2)))
                .hasMessage("a list of 2 is over its codec's limit of 1");
        assertThatThrownBy(() -> oneOf(new Colour[] {Colour.RED}).encode(Colour.GREEN))
                .hasMessage("GREEN is not one of [RED]");
    }

    @Test
    void messageTypesOfBothKindsCanBeElementsOfAList() throws IOException {
        BufferCodec<List<Object>> codec = list(
                MessageTypes.of(Object.class)
                        .with(300, Mark.class, record(Mark::new))
                        .with(1, String.class, (text, out) -> out.writeUTF(text), in -> in.readUTF()),
                3);
        List<Object> messages = List.of("a", new Mark(), "b");

        assertThat(codec.encode(messages)).isEqualTo(hex("03 0001 000161 012c 0001 000162"));
        assertThat(codec.decode(codec.encode(messages))).isEqualTo(messages);
    }
}
