package dev.waystation.protocol.internal.crypto;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;

/**
 * The JDK's Ed25519. A key that is given as bytes has the 32-byte form of RFC 8032. On a runtime that lacks the algorithm, as
 * Android 8 does, the methods that declare no exception throw {@link IllegalStateException}.
 */
public final class Ed25519 {
    public static final int KEY_BYTES = 32;
    public static final int SIGNATURE_BYTES = 64;

    private static final String ALGORITHM = "Ed25519";

    // What X.509 puts before a public key, and PKCS #8 before a private one (RFC 8410).
    private static final byte[] PUBLIC_PREFIX = {0x30, 0x2a, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 3, 0x21, 0};
    private static final byte[] PRIVATE_PREFIX = {0x30, 0x2e, 2, 1, 0, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 4, 0x22, 4, 0x20
    };

    private Ed25519() {}

    /** For a caller that carries on without the algorithm. */
    public static void requireAvailable() throws NoSuchAlgorithmException {
        Signature.getInstance(ALGORITHM);
    }

    public static KeyPair generate() {
        try {
            return KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw unavailable(e);
        }
    }

    /** Reads a public key in its X.509 form and a private key in its PKCS #8 form. */
    public static KeyPair decode(byte[] x509, byte[] pkcs8) throws GeneralSecurityException {
        return new KeyPair(publicKey(x509), privateKey(pkcs8));
    }

    public static KeyPair pair(byte[] publicKey, byte[] privateKey) {
        try {
            return decode(prefixed(PUBLIC_PREFIX, publicKey), prefixed(PRIVATE_PREFIX, privateKey));
        } catch (GeneralSecurityException e) {
            throw unavailable(e);
        }
    }

    public static boolean isKey(PublicKey key) {
        byte[] encoded = key.getEncoded();
        return encoded != null
                && encoded.length == PUBLIC_PREFIX.length + KEY_BYTES
                && Arrays.equals(Arrays.copyOf(encoded, PUBLIC_PREFIX.length), PUBLIC_PREFIX);
    }

    /** The key must be {@linkplain #isKey of this algorithm}. */
    public static byte[] bytesOf(PublicKey key) {
        assert isKey(key) : key.getAlgorithm();
        return Arrays.copyOfRange(key.getEncoded(), PUBLIC_PREFIX.length, PUBLIC_PREFIX.length + KEY_BYTES);
    }

    public static byte[] sign(PrivateKey key, byte[] message) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(ALGORITHM);
        signer.initSign(key);
        signer.update(message);
        return signer.sign();
    }

    public static byte[] sign(byte[] privateKey, byte[] message) {
        try {
            return sign(privateKey(prefixed(PRIVATE_PREFIX, privateKey)), message);
        } catch (GeneralSecurityException e) {
            throw unavailable(e);
        }
    }

    /** Takes about a millisecond. */
    public static boolean verifies(byte[] publicKey, byte[] message, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(publicKey(prefixed(PUBLIC_PREFIX, publicKey)));
            verifier.update(message);
            return verifier.verify(signature);
        } catch (NoSuchAlgorithmException e) {
            throw unavailable(e);
        } catch (GeneralSecurityException e) {
            return false; // The key or the signature is not a point on the curve.
        }
    }

    private static PublicKey publicKey(byte[] x509) throws GeneralSecurityException {
        return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(x509));
    }

    private static PrivateKey privateKey(byte[] pkcs8) throws GeneralSecurityException {
        return KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
    }

    private static byte[] prefixed(byte[] prefix, byte[] key) {
        byte[] encoded = Arrays.copyOf(prefix, prefix.length + KEY_BYTES);
        System.arraycopy(key, 0, encoded, prefix.length, KEY_BYTES);
        return encoded;
    }

    private static IllegalStateException unavailable(GeneralSecurityException cause) {
        return new IllegalStateException("this Java runtime has no Ed25519; add the module jdk.crypto.ec", cause);
    }
}
