package dev.waystation.protocol.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;

/** The proof that a creator holds the Ed25519 key from which a lasting code follows. */
public record CodeClaim(SecretBytes publicKey, SecretBytes signature) {
    public static final int NONCE_BYTES = 32;

    private static final String ALGORITHM = "Ed25519";
    private static final int KEY_BYTES = 32;
    private static final int SIGNATURE_BYTES = 64;

    /** What X.509 puts before the bytes of an Ed25519 key. */
    private static final byte[] KEY_PREFIX = {0x30, 0x2a, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 3, 0x21, 0};

    // These keep a digest or a signature from meaning anything elsewhere, should the key have other uses.
    private static final SecretBytes CODE_LABEL = SecretBytes.of("waystation lasting code 1".getBytes(US_ASCII));
    private static final SecretBytes CLAIM_LABEL = SecretBytes.of("waystation code claim 1".getBytes(US_ASCII));

    /** Throws {@link IllegalArgumentException} for a key of another algorithm. */
    public static InviteCode codeOf(PublicKey key) {
        return codeOf(bytesOf(key));
    }

    /** Throws {@link IllegalArgumentException} for a key of another algorithm. */
    public static void requireKey(PublicKey key) {
        bytesOf(key);
    }

    public static CodeClaim sign(KeyPair keys, SecretBytes nonce) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(ALGORITHM);
        signer.initSign(keys.getPrivate());
        signer.update(CLAIM_LABEL.bytes());
        signer.update(nonce.bytes());
        return new CodeClaim(bytesOf(keys.getPublic()), SecretBytes.of(signer.sign()));
    }

    public InviteCode code() {
        return codeOf(publicKey);
    }

    /** Takes about a millisecond. */
    public boolean answers(SecretBytes nonce) throws NoSuchAlgorithmException {
        KeyFactory keys = KeyFactory.getInstance(ALGORITHM);
        Signature verifier = Signature.getInstance(ALGORITHM);
        byte[] encoded =
                new PayloadWriter().bytes(KEY_PREFIX).bytes(publicKey.bytes()).toBytes();
        try {
            verifier.initVerify(keys.generatePublic(new X509EncodedKeySpec(encoded)));
            verifier.update(CLAIM_LABEL.bytes());
            verifier.update(nonce.bytes());
            return verifier.verify(signature.bytes());
        } catch (GeneralSecurityException notOnTheCurve) {
            return false;
        }
    }

    public static CodeClaim read(PayloadReader in) throws PayloadException {
        return new CodeClaim(SecretBytes.of(in.bytes(KEY_BYTES)), SecretBytes.of(in.bytes(SIGNATURE_BYTES)));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.bytes(publicKey.bytes()).bytes(signature.bytes());
    }

    private static InviteCode codeOf(SecretBytes publicKey) {
        return InviteCode.lasting(SecretBytes.digestOf(CODE_LABEL, publicKey));
    }

    private static SecretBytes bytesOf(PublicKey key) {
        byte[] encoded = key.getEncoded();
        if (encoded == null
                || encoded.length != KEY_PREFIX.length + KEY_BYTES
                || !Arrays.equals(Arrays.copyOf(encoded, KEY_PREFIX.length), KEY_PREFIX)) {
            throw new IllegalArgumentException("a lasting code needs an Ed25519 key, and this " + key.getAlgorithm()
                    + " key is none; use KeyPairGenerator.getInstance(\"Ed25519\")");
        }
        return SecretBytes.of(Arrays.copyOfRange(encoded, KEY_PREFIX.length, encoded.length));
    }
}
