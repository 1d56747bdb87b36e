package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.Opaque;
import dev.waystation.protocol.internal.PayloadException;
import dev.waystation.protocol.internal.PayloadReader;
import dev.waystation.protocol.internal.PayloadWriter;
import java.util.random.RandomGenerator;

/** What a session keeps of its password: enough to know it again, and so not the password itself. */
record Password(Opaque salt, Opaque digest) {
    private static final int SALT_BYTES = 16;
    private static final int DIGEST_BYTES = 32;

    static Password of(Opaque password, RandomGenerator random) {
        byte[] bytes = new byte[SALT_BYTES];
        random.nextBytes(bytes);
        Opaque salt = Opaque.of(bytes);
        return new Password(salt, Opaque.digestOf(salt, password));
    }

    static Password read(PayloadReader in) throws PayloadException {
        return new Password(Opaque.of(in.bytes(SALT_BYTES)), Opaque.of(in.bytes(DIGEST_BYTES)));
    }

    void writeTo(PayloadWriter out) {
        out.bytes(salt.bytes()).bytes(digest.bytes());
    }

    boolean matches(Opaque guess) {
        return digest.equals(Opaque.digestOf(salt, guess));
    }
}
