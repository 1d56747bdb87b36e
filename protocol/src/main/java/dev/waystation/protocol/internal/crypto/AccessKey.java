package dev.waystation.protocol.internal.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.Unicode;

/** The key of a private router. It never travels, so a client can show it also without TLS. */
public final class AccessKey {
    private static final byte[] PURPOSE = "waystation access 1".getBytes(UTF_8);

    private final byte[] key;

    /** Throws {@link IllegalArgumentException} for a key that is blank. */
    public AccessKey(String key) {
        if (key.trim().isEmpty()) {
            throw new IllegalArgumentException("the access key is empty; use a long random one, or set none");
        }
        this.key = Unicode.toUtf8(key);
    }

    /** The digest that proves this key to the router that sent {@code nonce}. */
    public Token sign(Token nonce) throws PayloadException {
        byte[] text = nonce.writeTo(new PayloadWriter().bytes(PURPOSE)).toBytes();
        return Token.read(new PayloadReader(Sha256.hmac(key, text)));
    }
}
