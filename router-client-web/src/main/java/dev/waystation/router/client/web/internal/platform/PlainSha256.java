package dev.waystation.router.client.web.internal.platform;

import static java.lang.Integer.rotateRight;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * SHA-256 (FIPS 180-4) and its HMAC (RFC 2104), for short inputs. The browser's own answer only later, and only on a page that
 * came over HTTPS.
 */
public final class PlainSha256 {
    private static final int BLOCK_BYTES = 64;
    private static final int ROUNDS = 64;

    private static final int[] PRIMES = IntStream.rangeClosed(2, 311)
            .filter(number -> IntStream.range(2, number).noneMatch(divisor -> number % divisor == 0))
            .toArray();
    private static final int[] INITIAL_STATE = fractionsOfRoots(2, 8);
    private static final int[] ROUND_CONSTANTS = fractionsOfRoots(3, ROUNDS);

    private PlainSha256() {}

    /** The digest of the parts, one after another. */
    public static byte[] of(byte[]... parts) {
        int size = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteBuffer padded = ByteBuffer.allocate(((size + Long.BYTES) / BLOCK_BYTES + 1) * BLOCK_BYTES);
        Arrays.stream(parts).forEach(padded::put);
        padded.put((byte) 0x80).putLong(padded.capacity() - Long.BYTES, (long) size * Byte.SIZE);

        int[] state = INITIAL_STATE.clone();
        for (padded.rewind(); padded.hasRemaining(); ) {
            compress(state, padded);
        }
        ByteBuffer digest = ByteBuffer.allocate(state.length * Integer.BYTES);
        Arrays.stream(state).forEach(digest::putInt);
        return digest.array();
    }

    public static byte[] hmac(byte[] key, byte[] text) {
        byte[] fitting = key.length > BLOCK_BYTES ? of(key) : key;
        return of(masked(fitting, 0x5C), of(masked(fitting, 0x36), text));
    }

    private static byte[] masked(byte[] key, int mask) {
        byte[] block = Arrays.copyOf(key, BLOCK_BYTES);
        for (int i = 0; i < block.length; i++) {
            block[i] ^= (byte) mask;
        }
        return block;
    }

    /** Takes the next block. The standard's variables a to h are {@code v[0]} to {@code v[7]}. */
    private static void compress(int[] state, ByteBuffer blocks) {
        int[] w = new int[ROUNDS];
        int[] v = state.clone();
        for (int t = 0; t < ROUNDS; t++) {
            w[t] = t < 16
                    ? blocks.getInt()
                    : mix(w[t - 2], 17, 19, 10) + w[t - 7] + mix(w[t - 15], 7, 18, 3) + w[t - 16];
            int choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
            int majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
            int first = v[7] + rotations(v[4], 6, 11, 25) + choice + ROUND_CONSTANTS[t] + w[t];
            int second = rotations(v[0], 2, 13, 22) + majority;
            System.arraycopy(v, 0, v, 1, v.length - 1);
            v[4] += first;
            v[0] = first + second;
        }
        for (int i = 0; i < state.length; i++) {
            state[i] += v[i];
        }
    }

    private static int rotations(int word, int a, int b, int c) {
        return rotateRight(word, a) ^ rotateRight(word, b) ^ rotateRight(word, c);
    }

    private static int mix(int word, int a, int b, int shift) {
        return rotateRight(word, a) ^ rotateRight(word, b) ^ (word >>> shift);
    }

    /** The standard's constants are the first 32 bits after the point in these roots of the first primes. */
    private static int[] fractionsOfRoots(int degree, int count) {
        return IntStream.range(0, count)
                .map(i -> (int) (long) (Math.pow(PRIMES[i], 1.0 / degree) * 0x1p32))
                .toArray();
    }
}
