package dev.waystation.protocol.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;

/** The proof that a creator holds the Ed25519 key from which a lasting code follows. */
public record CodeClaim(SecretBytes publicKey, SecretBytes signature) {
    public static final int NONCE_BYTES = 32;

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
        byte[] signature = Ed25519.sign(keys.getPrivate(), signedText(nonce));
        return new CodeClaim(bytesOf(keys.getPublic()), SecretBytes.of(signature));
    }

    public InviteCode code() {
        return codeOf(publicKey);
    }

    /** Takes about a millisecond. */
    public boolean answers(SecretBytes nonce) throws NoSuchAlgorithmException {
        Ed25519.requireAvailable();
        return Ed25519.verifies(publicKey.bytes(), signedText(nonce), signature.bytes());
    }

    public static CodeClaim read(PayloadReader in) throws PayloadException {
        return new CodeClaim(
                SecretBytes.of(in.bytes(Ed25519.KEY_BYTES)), SecretBytes.of(in.bytes(Ed25519.SIGNATURE_BYTES)));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.bytes(publicKey.bytes()).bytes(signature.bytes());
    }

    private static byte[] signedText(SecretBytes nonce) {
        return new PayloadWriter()
                .bytes(CLAIM_LABEL.bytes())
                .bytes(nonce.bytes())
                .toBytes();
    }

    private static InviteCode codeOf(SecretBytes publicKey) {
        return InviteCode.lasting(SecretBytes.digestOf(CODE_LABEL, publicKey));
    }

    private static SecretBytes bytesOf(PublicKey key) {
        if (!Ed25519.isKey(key)) {
            throw new IllegalArgumentException("a lasting code needs an Ed25519 key, and this " + key.getAlgorithm()
                    + " key is none; use KeyPairGenerator.getInstance(\"Ed25519\")");
        }
        return SecretBytes.of(Ed25519.bytesOf(key));
    }
}
