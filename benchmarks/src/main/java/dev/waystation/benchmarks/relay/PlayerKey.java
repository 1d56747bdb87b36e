package dev.waystation.benchmarks.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A new key, and its side of one login as {@code docs/worlds/network.md} describes it. */
final class PlayerKey {
    private static final String ALGORITHM = "Ed25519";
    private static final int KEY_BYTES = 32;

    private final KeyPair pair;
    private final byte[] key;
    private final String owner;
    private final byte[] nonce = new byte[32];

    PlayerKey() {
        try {
            pair = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
            byte[] x509 = pair.getPublic().getEncoded();
            key = Arrays.copyOfRange(x509, x509.length - KEY_BYTES, x509.length);
            owner = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(key));
            new SecureRandom().nextBytes(nonce);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    String owner() {
        return owner;
    }

    String login() {
        return "{\"type\":\"login\",\"version\":1,\"key\":\"%s\",\"nonce\":\"%s\"}"
                .formatted(base64(key), base64(nonce));
    }

    String proof(String challenge, int hubId, int playerId) {
        try {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(pair.getPrivate());
            signer.update("waystation relay login 1 player\n".getBytes(US_ASCII));
            signer.update(party(hubId, field("key", challenge), field("nonce", challenge)));
            signer.update(party(playerId, key, nonce));
            return "{\"type\":\"proof\",\"signature\":\"%s\",\"link\":1,\"level\":2}".formatted(base64(signer.sign()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] party(int id, byte[] key, byte[] nonce) {
        return ByteBuffer.allocate(Integer.BYTES + key.length + nonce.length)
                .putInt(id)
                .put(key)
                .put(nonce)
                .array();
    }

    private static byte[] field(String name, String challenge) {
        Matcher value = Pattern.compile('"' + name + "\":\"([^\"]*)").matcher(challenge);
        if (!value.find()) {
            throw new IllegalStateException("expected a challenge, and got " + challenge);
        }
        return Base64.getDecoder().decode(value.group(1));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
