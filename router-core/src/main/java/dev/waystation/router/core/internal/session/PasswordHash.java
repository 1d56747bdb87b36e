package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.random.RandomGenerator;

/** What a session keeps of its password: enough to know it again, and so not the password itself. */
record PasswordHash(SecretBytes salt, SecretBytes digest) {
    private static final int SALT_BYTES = 16;
    private static final int DIGEST_BYTES = 32;

    static PasswordHash of(SecretBytes password, RandomGenerator random) {
        byte[] bytes = new byte[SALT_BYTES];
        random.nextBytes(bytes);
        SecretBytes salt = SecretBytes.of(bytes);
        return new PasswordHash(salt, SecretBytes.digestOf(salt, password));
    }

    static PasswordHash read(PayloadReader in) throws PayloadException {
        return new PasswordHash(SecretBytes.of(in.bytes(SALT_BYTES)), SecretBytes.of(in.bytes(DIGEST_BYTES)));
    }

    void writeTo(PayloadWriter out) {
        out.bytes(salt.bytes()).bytes(digest.bytes());
    }

    boolean matches(SecretBytes guess) {
        return digest.equals(SecretBytes.digestOf(salt, guess));
    }
}
