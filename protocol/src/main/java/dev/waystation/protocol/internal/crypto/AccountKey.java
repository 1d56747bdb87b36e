package dev.waystation.protocol.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;

/** An account that follows from a P-256 key, and the signature that proves it. Android 8 has no Ed25519. */
public final class AccountKey {
    private static final String SIGNATURE = "SHA256withECDSA";
    private static final byte[] LABEL = "waystation account 1".getBytes(US_ASCII);
    private static final int ID_DIGITS = 32;

    /** How X.509 starts every P-256 key whose point is not compressed. Other forms would give one key several ids. */
    private static final byte[] X509_PREFIX = Base64.getDecoder().decode("MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE");

    private static final int X509_BYTES = X509_PREFIX.length + 64;

    private AccountKey() {}

    public static KeyPair generate() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    /** Throws unless these are the two halves of one P-256 key. */
    public static KeyPair decode(byte[] x509, byte[] pkcs8) throws GeneralSecurityException {
        if (!isKey(x509)) {
            throw new GeneralSecurityException("it is not a P-256 key, which an account needs");
        }
        KeyFactory factory = KeyFactory.getInstance("EC");
        PrivateKey secret = factory.generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        if (!verifies(x509, SecretBytes.EMPTY, sign(secret, SecretBytes.EMPTY))) {
            throw new GeneralSecurityException("its two halves belong to different keys");
        }
        return new KeyPair(factory.generatePublic(new X509EncodedKeySpec(x509)), secret);
    }

    public static boolean isKey(byte[] x509) {
        return x509.length == X509_BYTES && Arrays.equals(Arrays.copyOf(x509, X509_PREFIX.length), X509_PREFIX);
    }

    public static String idOf(byte[] x509) {
        return "key:" + Sha256.hexOf(x509).substring(0, ID_DIGITS);
    }

    public static byte[] sign(PrivateKey key, SecretBytes nonce) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(SIGNATURE);
        signer.initSign(key);
        signer.update(LABEL);
        signer.update(nonce.bytes());
        return signer.sign();
    }

    /** Takes a millisecond or two. */
    public static boolean verifies(byte[] x509, SecretBytes nonce, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance(SIGNATURE);
            verifier.initVerify(KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(x509)));
            verifier.update(LABEL);
            verifier.update(nonce.bytes());
            return isKey(x509) && verifier.verify(signature);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }
}
