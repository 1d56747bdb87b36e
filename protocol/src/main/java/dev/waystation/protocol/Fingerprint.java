package dev.waystation.protocol;

import dev.waystation.protocol.internal.crypto.Sha256;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The SHA-256 digest of a router's certificate, by which a client can know it without a domain. Immutable, and no secret. */
public final class Fingerprint {
    private static final Pattern DIGITS = Pattern.compile("[0-9a-f]{64}");

    private final String digits;

    private Fingerprint(String digits) {
        this.digits = digits;
    }

    /**
     * The digest of the certificate's DER form.
     *
     * @throws IllegalArgumentException if it has none
     */
    public static Fingerprint of(Certificate certificate) {
        try {
            return new Fingerprint(Sha256.hexOf(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("the certificate cannot be encoded", e);
        }
    }

    /**
     * Reads 64 hexadecimal digits in either case, with or without the colons that OpenSSL and browsers show.
     *
     * @throws IllegalArgumentException for anything else
     */
    public static Fingerprint parse(String text) {
        String digits = text.trim().replace(":", "").toLowerCase(Locale.ROOT);
        if (!DIGITS.matcher(digits).matches()) {
            throw new IllegalArgumentException(
                    Printable.quote(text) + " is not a SHA-256 fingerprint, which has 64 hexadecimal digits");
        }
        return new Fingerprint(digits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fingerprint that && digits.equals(that.digits);
    }

    @Override
    public int hashCode() {
        return digits.hashCode();
    }

    /** The 64 digits, in lower case. */
    @Override
    public String toString() {
        return digits;
    }
}
