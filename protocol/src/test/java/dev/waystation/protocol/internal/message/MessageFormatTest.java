package dev.waystation.protocol.internal.message;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A round trip still passes when a writer and its reader change together. So each file has the frames that version 0.2.0 wrote for
 * the {@link Samples} of one seed. The samples of a later version's messages must be drawn after these.
 */
class MessageFormatTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyControlMessageKeepsItsBytes(int seed) throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        new Samples(seed)
                .messages()
                .forEach(message -> written.writeBytes(Messages.frameOf(message).array()));

        try (InputStream sample = getClass().getResourceAsStream("/formats/messages-" + seed + ".bin")) {
            assertThat(written.toByteArray()).startsWith(requireNonNull(sample).readAllBytes());
        }
    }
}
