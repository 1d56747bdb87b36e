package dev.waystation.protocol.internal.wire;

/** Unsigned little-endian fields in a byte array. A u32 travels in an {@code int}. */
public final class LittleEndian {
    private LittleEndian() {}

    public static int u16(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
    }

    public static int u32(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF) << 16 | bytes[at + 3] << 24;
    }

    public static long u64(byte[] bytes, int at) {
        return Integer.toUnsignedLong(u32(bytes, at)) | (long) u32(bytes, at + Integer.BYTES) << Integer.SIZE;
    }

    public static void putU64(byte[] bytes, int at, long value) {
        putU32(bytes, at, (int) value);
        putU32(bytes, at + Integer.BYTES, (int) (value >>> Integer.SIZE));
    }

    public static void putU16(byte[] bytes, int at, int value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >>> 8);
    }

    public static void putU32(byte[] bytes, int at, int value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >>> 8);
        bytes[at + 2] = (byte) (value >>> 16);
        bytes[at + 3] = (byte) (value >>> 24);
    }
}
