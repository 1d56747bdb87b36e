package dev.waystation.relay.transport.internal.wire;

import dev.waystation.protocol.internal.crypto.Ed25519;
import dev.waystation.protocol.internal.crypto.Sha256;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.Json;
import java.security.KeyPair;
import java.security.interfaces.EdECPrivateKey;

/** The Ed25519 key inside an identity, and its stored form. Immutable. */
public final class SigningKey {
    private static final int VERSION = 1;

    @SuppressWarnings("ArrayRecordComponent") // It is written or read once, and never compared.
    record KeyJson(int version, byte[] publicKey, byte[] privateKey) {}

    private final byte[] publicKey;
    private final byte[] privateKey;
    private final String owner;

    private SigningKey(byte[] publicKey, byte[] privateKey) {
        this.publicKey = publicKey;
        this.privateKey = privateKey;
        this.owner = fingerprint(publicKey);
    }

    public static SigningKey generate() {
        KeyPair pair = Ed25519.generate();
        return new SigningKey(
                Ed25519.bytesOf(pair.getPublic()),
                ((EdECPrivateKey) pair.getPrivate()).getBytes().orElseThrow());
    }

    /** The name of whoever holds the private half of this key. */
    static String fingerprint(byte[] publicKey) {
        return Sha256.hexOf(publicKey);
    }

    public String owner() {
        return owner;
    }

    byte[] publicKey() {
        return publicKey.clone();
    }

    public KeyPair keyPair() {
        return Ed25519.pair(publicKey, privateKey);
    }

    public byte[] sign(byte[] message) {
        return Ed25519.sign(privateKey, message);
    }

    public byte[] toJson() {
        return Json.write(new KeyJson(VERSION, publicKey, privateKey));
    }

    public static SigningKey fromJson(byte[] json) throws BadJsonException {
        int version = Json.readSecret(json, Json.Versioned.class).version();
        if (version != VERSION) {
            throw new BadJsonException("version", "is " + version + ", and this library reads " + VERSION);
        }
        KeyJson stored = Json.readSecret(json, KeyJson.class);
        SigningKey key = new SigningKey(
                Json.sized("public_key", stored.publicKey, Ed25519.KEY_BYTES),
                Json.sized("private_key", stored.privateKey, Ed25519.KEY_BYTES));
        if (!Ed25519.verifies(key.publicKey, key.publicKey, key.sign(key.publicKey))) {
            throw new BadJsonException("private_key", "does not belong to the public key");
        }
        return key;
    }
}
