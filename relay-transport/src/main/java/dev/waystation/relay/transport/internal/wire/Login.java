package dev.waystation.relay.transport.internal.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.protocol.internal.crypto.Ed25519;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.json.Optionality.OrEmpty;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/**
 * The mutual login: the player's offer, the hub's challenge, the player's proof. Each side signs its role, both keys and
 * both nonces, and also the ids that the router gave them, so that a member in between cannot pass a proof on as its own.
 */
@SuppressWarnings("ArrayRecordComponent") // The messages are written or read once, and never compared.
public final class Login {
    static final int VERSION = 1;

    /** A player of this level reads announcements and the stream of reports. */
    public static final int LEVEL = 2;

    private static final int NONCE_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Who signs. */
    public enum Signer {
        HUB,
        PLAYER
    }

    /** One side of one login. */
    public static final class Side {
        public final int member;
        final byte[] key;
        final byte[] nonce;

        private Side(int member, byte[] key, byte[] nonce) {
            this.member = member;
            this.key = key;
            this.nonce = nonce;
        }

        public static Side fresh(int member, SigningKey key) {
            byte[] nonce = new byte[NONCE_BYTES];
            RANDOM.nextBytes(nonce);
            return new Side(member, key.publicKey(), nonce);
        }

        private static Side checked(int member, byte[] key, byte[] nonce) throws BadJsonException {
            return new Side(member, Json.sized("key", key, Ed25519.KEY_BYTES), Json.sized("nonce", nonce, NONCE_BYTES));
        }

        public String owner() {
            return SigningKey.fingerprint(key);
        }
    }

    record Typed(String type) {}

    record Offer(String type, int version, byte[] key, byte[] nonce) {}

    public record Challenge(String type, byte[] key, byte[] nonce, byte[] signature) {
        public Side side(int member) throws BadJsonException {
            return Side.checked(member, key, nonce);
        }
    }

    /** The level says which kinds of message the player can read. A player of 0.1.0 gives none. */
    public record Proof(
            String type,
            byte[] signature,
            long link,
            boolean again,
            @OrEmpty int level) {}

    public final Side hub;
    public final Side player;

    public Login(Side hub, Side player) {
        this.hub = hub;
        this.player = player;
    }

    public static byte[] offer(Side player) {
        return Json.write(new Offer("login", VERSION, player.key, player.nonce));
    }

    public static Side readOffer(int member, byte[] json) throws BadJsonException {
        expectType(json, "login");
        int version = Json.read(json, Json.Versioned.class).version();
        if (version != VERSION) {
            throw new BadJsonException("version", "is " + version + ", and this hub speaks " + VERSION);
        }
        Offer offer = Json.read(json, Offer.class);
        return Side.checked(member, offer.key, offer.nonce);
    }

    public byte[] challenge(SigningKey hubKey) {
        return Json.write(new Challenge("challenge", hub.key, hub.nonce, hubKey.sign(transcript(Signer.HUB))));
    }

    public static Challenge readChallenge(byte[] json) throws BadJsonException {
        expectType(json, "challenge");
        return Json.read(json, Challenge.class);
    }

    /**
     * The player's last step.
     *
     * @param link random, and the same each time that one link connects
     * @param again whether that link has been logged in before
     */
    public byte[] proof(SigningKey playerKey, long link, boolean again) {
        return Json.write(new Proof("proof", playerKey.sign(transcript(Signer.PLAYER)), link, again, LEVEL));
    }

    /** Reads the player's proof, and throws unless it holds. */
    public Proof checkProof(byte[] json) throws BadJsonException {
        expectType(json, "proof");
        Proof proof = Json.read(json, Proof.class);
        if (!isSignedBy(Signer.PLAYER, proof.signature)) {
            throw new BadJsonException("signature", "was not made with that key for this login");
        }
        return proof;
    }

    /** Whether a challenge or a proof has the signature of that signer's key. */
    public boolean isSignedBy(Signer signer, byte[] signature) throws BadJsonException {
        return Ed25519.verifies(
                (signer == Signer.HUB ? hub : player).key,
                transcript(signer),
                Json.sized("signature", signature, Ed25519.SIGNATURE_BYTES));
    }

    public static String typeOf(byte[] json) throws BadJsonException {
        return Json.read(json, Typed.class).type();
    }

    private static void expectType(byte[] json, String type) throws BadJsonException {
        if (!typeOf(json).equals(type)) {
            throw new BadJsonException("type", "expected \"" + type + "\" at this point of the login");
        }
    }

    private byte[] transcript(Signer signer) {
        byte[] label = ("waystation relay login " + VERSION + (signer == Signer.HUB ? " hub" : " player") + "\n")
                .getBytes(US_ASCII);
        ByteBuffer bytes = ByteBuffer.allocate(label.length + 2 * (Integer.BYTES + Ed25519.KEY_BYTES + NONCE_BYTES));
        bytes.put(label);
        bytes.putInt(hub.member).put(hub.key).put(hub.nonce);
        bytes.putInt(player.member).put(player.key).put(player.nonce);
        return bytes.array();
    }
}
