package dev.waystation.protocol.internal.lane;

import dev.waystation.protocol.internal.crypto.Sha256;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.LittleEndian;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * One end's packets on one lane: the lane's id, a counter, and a body under AES-128-GCM. Each direction has a key of its own,
 * and the counter is the nonce. Both ends contribute a fresh secret, so neither can be led to use a key twice.
 */
public final class PacketCipher {
    /** Small enough for any path that carries IPv6, so a packet is never split. */
    public static final int MAX_PACKET_BYTES = 1200;

    /** The first byte of a body that holds a {@link ValueBatch}. Any other is a {@link Probe}. */
    public static final byte VALUES = 0;

    private static final int COUNTER_AT = 8;
    private static final int HEADER_BYTES = 16;
    private static final int TAG_BYTES = 16;
    private static final int KEY_BYTES = 16;
    private static final int NONCE_BYTES = 12;

    public static final int MAX_BODY_BYTES = MAX_PACKET_BYTES - HEADER_BYTES - TAG_BYTES;

    private final long laneId;
    private final SecretKeySpec sealingKey;
    private final SecretKeySpec openingKey;
    private final Cipher sealer = newCipher();
    private final Cipher opener = newCipher();
    private final byte[] nonce = new byte[NONCE_BYTES];
    private long sent;
    private long received;
    private long highest;

    /** Bit n is set if the counter n below the highest has been seen. No packet has the counter 0. */
    private long seen = 1;

    private PacketCipher(long laneId, Token client, Token router, int sealingKeyAt) {
        byte[] keys =
                Sha256.of(router.writeTo(client.writeTo(new PayloadWriter())).toBytes());
        this.laneId = laneId;
        this.sealingKey = new SecretKeySpec(keys, sealingKeyAt, KEY_BYTES, "AES");
        this.openingKey = new SecretKeySpec(keys, KEY_BYTES - sealingKeyAt, KEY_BYTES, "AES");
    }

    public static PacketCipher forClient(long laneId, Token clientSecret, Token routerSecret) {
        return new PacketCipher(laneId, clientSecret, routerSecret, 0);
    }

    public static PacketCipher forRouter(long laneId, Token clientSecret, Token routerSecret) {
        return new PacketCipher(laneId, clientSecret, routerSecret, KEY_BYTES);
    }

    /** The lane that a packet claims, or 0 if no packet has this size. */
    public static long laneIdOf(byte[] packet, int size) {
        return size > HEADER_BYTES + TAG_BYTES && size <= MAX_PACKET_BYTES ? LittleEndian.u64(packet, 0) : 0;
    }

    /** Returns the size of the packet. */
    public int seal(byte[] body, int from, int count, byte[] packet) {
        LittleEndian.putU64(packet, 0, laneId);
        LittleEndian.putU64(packet, COUNTER_AT, ++sent);
        try {
            begin(sealer, Cipher.ENCRYPT_MODE, sealingKey, packet);
            return HEADER_BYTES + sealer.doFinal(body, from, count, packet, HEADER_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("cannot seal a body of " + count + " bytes", e);
        }
    }

    /** Returns the size of the body, or 0 for a packet that is forged, damaged or replayed. That changes nothing. */
    public int open(byte[] packet, int size, byte[] body) {
        if (laneId == 0 || laneIdOf(packet, size) != laneId) {
            return 0;
        }
        long counter = LittleEndian.u64(packet, COUNTER_AT);
        long age = highest - counter;
        if (counter <= 0 || age >= Long.SIZE || (age >= 0 && (seen >>> age & 1) != 0)) {
            return 0;
        }
        int count;
        try {
            begin(opener, Cipher.DECRYPT_MODE, openingKey, packet);
            count = opener.doFinal(packet, HEADER_BYTES, size - HEADER_BYTES, body, 0);
        } catch (GeneralSecurityException forged) {
            return 0;
        }
        if (age < 0) {
            seen = -age < Long.SIZE ? seen << -age : 0;
            highest = counter;
        }
        seen |= 1L << (highest - counter);
        received++;
        return count;
    }

    /** How many of the other end's packets have arrived. */
    public long received() {
        return received;
    }

    /** How many it is known to have sent. */
    public long highest() {
        return highest;
    }

    private void begin(Cipher cipher, int mode, SecretKeySpec key, byte[] packet) throws GeneralSecurityException {
        System.arraycopy(packet, COUNTER_AT, nonce, 0, Long.BYTES);
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(packet, 0, HEADER_BYTES);
    }

    private static Cipher newCipher() {
        try {
            return Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java and Android has AES-GCM", e);
        }
    }
}
