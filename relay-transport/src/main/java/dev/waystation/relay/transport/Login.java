package dev.waystation.relay.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.JsonIn;
import dev.waystation.relay.transport.internal.json.JsonOut;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/**
 * The mutual login: the player's offer, the hub's challenge, the player's proof. Each side signs its role, both keys and
 * both nonces, and also the ids that the router gave them, so that a member in between cannot pass a proof on as its own.
 */
final class Login {
    static final int VERSION = 1;

    private static final int NONCE_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Who signs. */
    enum Role {
        HUB,
        PLAYER
    }

    /** One side of one login. */
    static final class Party {
        final int member;
        final byte[] key;
        final byte[] nonce;

        private Party(int member, byte[] key, byte[] nonce) {
            this.member = member;
            this.key = key;
            this.nonce = nonce;
        }

        static Party fresh(int member, Identity identity) {
            byte[] nonce = new byte[NONCE_BYTES];
            RANDOM.nextBytes(nonce);
            return new Party(member, identity.publicKey(), nonce);
        }

        static Party read(int member, JsonIn in) throws BadJsonException {
            return new Party(member, in.bytes("key", Ed25519.KEY_BYTES), in.bytes("nonce", NONCE_BYTES));
        }

        String owner() {
            return Ed25519.fingerprint(key);
        }
    }

    final Party hub;
    final Party player;

    Login(Party hub, Party player) {
        this.hub = hub;
        this.player = player;
    }

    static byte[] offer(Party player) {
        return JsonOut.bytes(player, (out, party) -> {
            out.text("type", "login");
            out.integer("version", VERSION);
            out.bytes("key", party.key);
            out.bytes("nonce", party.nonce);
        });
    }

    static Party readOffer(int member, JsonIn in) throws BadJsonException {
        Wire.expectType(in, "login");
        if (in.integer("version") != VERSION) {
            throw in.bad("version", "is " + in.integer("version") + ", and this hub speaks " + VERSION);
        }
        return Party.read(member, in);
    }

    byte[] challenge(Identity hubIdentity) {
        return JsonOut.bytes(hub, (out, party) -> {
            out.text("type", "challenge");
            out.bytes("key", party.key);
            out.bytes("nonce", party.nonce);
            out.bytes("signature", hubIdentity.sign(transcript(Role.HUB)));
        });
    }

    /**
     * The player's last step.
     *
     * @param link random, and the same each time that one link connects
     * @param again whether that link has been logged in before
     */
    byte[] proof(Identity playerIdentity, long link, boolean again) {
        return JsonOut.bytes(player, (out, party) -> {
            out.text("type", "proof");
            out.bytes("signature", playerIdentity.sign(transcript(Role.PLAYER)));
            out.id("link", link);
            out.flag("again", again);
        });
    }

    /** Whether a challenge or a proof has the signature of that role's key. */
    boolean isSignedBy(Role role, JsonIn in) throws BadJsonException {
        return Ed25519.verifies(
                (role == Role.HUB ? hub : player).key,
                transcript(role),
                in.bytes("signature", Ed25519.SIGNATURE_BYTES));
    }

    private byte[] transcript(Role role) {
        byte[] label = ("waystation relay login " + VERSION + (role == Role.HUB ? " hub" : " player") + "\n")
                .getBytes(US_ASCII);
        ByteBuffer bytes = ByteBuffer.allocate(label.length + 2 * (Integer.BYTES + Ed25519.KEY_BYTES + NONCE_BYTES));
        bytes.put(label);
        bytes.putInt(hub.member).put(hub.key).put(hub.nonce);
        bytes.putInt(player.member).put(player.key).put(player.nonce);
        return bytes.array();
    }
}
