package dev.waystation.router.client.web.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.Sha256;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainSha256Test {
    private final Random random = new Random(1);

    @Test
    void agreesWithTheJdkAtEveryLengthAcrossSeveralBlocks() {
        for (int size = 0; size < 200; size++) {
            byte[] text = bytes(size);
            byte[] more = bytes(random.nextInt(80));
            byte[] key = bytes(size + 1);

            assertThat(PlainSha256.of(text)).isEqualTo(Sha256.of(text));
            assertThat(PlainSha256.of(text, more)).isEqualTo(Sha256.of(text, more));
            assertThat(PlainSha256.hmac(key, more)).isEqualTo(Sha256.hmac(key, more));
        }
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
