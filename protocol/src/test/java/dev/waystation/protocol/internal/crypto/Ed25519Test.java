package dev.waystation.protocol.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class Ed25519Test {
    // The first test vector of RFC 8032, which signs an empty message.
    private static final byte[] PRIVATE = hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
    private static final byte[] PUBLIC = hex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    private static final byte[] SIGNATURE = hex("e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
            + "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b");

    @Test
    void signsAndVerifiesAsTheStandardDoes() throws GeneralSecurityException {
        KeyPair pair = Ed25519.pair(PUBLIC, PRIVATE);

        assertThat(Ed25519.sign(PRIVATE, new byte[0])).isEqualTo(SIGNATURE);
        assertThat(Ed25519.sign(pair.getPrivate(), new byte[0])).isEqualTo(SIGNATURE);
        assertThat(Ed25519.bytesOf(pair.getPublic())).isEqualTo(PUBLIC);
        assertThat(Ed25519.verifies(PUBLIC, new byte[0], SIGNATURE)).isTrue();
        assertThat(Ed25519.verifies(PUBLIC, new byte[1], SIGNATURE)).isFalse();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
