package dev.waystation.protocol.internal.lz4;

/** A history in one array, for the end that has few connections. */
public final class RingDictionary implements Lz4Dictionary {
    private static final int MASK = WINDOW_BYTES - 1;

    private final byte[] ring = new byte[WINDOW_BYTES];
    private int end;
    private int size;

    public void append(byte[] payload) {
        int count = Math.min(payload.length, WINDOW_BYTES);
        int from = payload.length - count;
        int first = Math.min(count, WINDOW_BYTES - end);
        System.arraycopy(payload, from, ring, end, first);
        System.arraycopy(payload, from + first, ring, 0, count - first);
        end = (end + count) & MASK;
        size = Math.min(size + count, WINDOW_BYTES);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void copy(int distance, byte[] to, int at, int count) {
        int from = (end - distance) & MASK;
        int first = Math.min(count, WINDOW_BYTES - from);
        System.arraycopy(ring, from, to, at, first);
        System.arraycopy(ring, 0, to, at + first, count - first);
    }
}
