package dev.waystation.router.testkit.simulation;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.zip.CRC32;

/** Makes messages that take each of the router's paths, and recognises them again. Each starts with its number. */
final class Payloads {
    static final int LARGEST = 48 * 1024;

    private static final int SHARED_FROM = 16 * 1024;
    private static final byte[] NOISE = new byte[1 << 20];

    /** So little that it recurs within a message, and from one message to the next. */
    private static final int PHRASEBOOK_BYTES = 2048;

    static {
        new SplittableRandom(0).nextBytes(NOISE);
    }

    private Payloads() {}

    static byte[] small(int number, SplittableRandom random) {
        return make(number, Integer.BYTES + random.nextInt(200), PHRASEBOOK_BYTES, random);
    }

    static byte[] any(int number, SplittableRandom random) {
        return switch (random.nextInt(24)) {
            case 0 -> make(number, random.nextInt(SHARED_FROM, LARGEST), NOISE.length, random);
            case 1 -> make(number, random.nextInt(SHARED_FROM - 64, SHARED_FROM + 64), NOISE.length, random);
            case 2 -> make(number, LARGEST, random.nextBoolean() ? NOISE.length : SHARED_FROM, random);
            case 3, 4 -> make(number, random.nextInt(1024, LARGEST), PHRASEBOOK_BYTES, random);
            case 5, 6, 7 -> make(number, random.nextInt(200, SHARED_FROM), NOISE.length, random);
            default -> small(number, random);
        };
    }

    /** The message of that sender's which has exactly these bytes. */
    static Event.Letter identify(Seat sender, byte[] payload) {
        int number =
                payload.length < Integer.BYTES ? -1 : ByteBuffer.wrap(payload).getInt();
        Audit.require(
                number >= 0
                        && number < sender.sent.size()
                        && sender.sent.get(number).checksum() == checksum(payload),
                () -> "corrupted: " + sender + " never sent these " + payload.length + " bytes");
        return sender.sent.get(number);
    }

    static long checksum(byte[] payload) {
        CRC32 crc = new CRC32();
        crc.update(payload);
        return (long) payload.length << 32 | crc.getValue();
    }

    private static byte[] make(int number, int size, int variety, SplittableRandom random) {
        byte[] payload = new byte[size];
        ByteBuffer rest = ByteBuffer.wrap(payload).putInt(number);
        while (rest.hasRemaining()) {
            int count = Math.min(rest.remaining(), variety / 2);
            rest.put(NOISE, random.nextInt(variety / 2), count);
        }
        return payload;
    }
}
