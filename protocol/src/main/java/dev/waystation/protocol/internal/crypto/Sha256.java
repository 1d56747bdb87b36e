package dev.waystation.protocol.internal.crypto;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;

/** The JDK's SHA-256, which every Java runtime must have. */
public final class Sha256 {
    private Sha256() {}

    /** The digest of the parts, one after another. */
    public static byte[] of(byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (byte[] part : parts) {
                digest.update(part);
            }
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime must have SHA-256", e);
        }
    }

    /** The digest as 64 hexadecimal digits in lower case. */
    public static String hexOf(byte[] bytes) {
        return String.format(Locale.ROOT, "%064x", new BigInteger(1, of(bytes)));
    }
}
