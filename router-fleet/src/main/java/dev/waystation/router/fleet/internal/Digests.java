package dev.waystation.router.fleet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Set;
import java.util.UUID;

/** Terms and claims are stored as digests, which keeps the indexes small and players' text out of them. */
final class Digests {
    private Digests() {}

    static long[] ofTerms(Set<String> terms) {
        return terms.stream().mapToLong(Digests::ofTerm).sorted().toArray();
    }

    static long ofTerm(String term) {
        return sha256(term).getLong();
    }

    /** Longer than a term's, since whoever could match it could close a session. */
    static UUID ofClaim(String claim) {
        ByteBuffer digest = sha256(claim);
        return new UUID(digest.getLong(), digest.getLong());
    }

    private static ByteBuffer sha256(String text) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
