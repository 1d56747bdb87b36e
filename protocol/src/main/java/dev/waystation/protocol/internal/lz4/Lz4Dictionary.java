package dev.waystation.protocol.internal.lz4;

/** The last bytes of the payloads that came in on one connection, which a linked LZ4 block may refer to. */
public interface Lz4Dictionary {
    int WINDOW_BYTES = 1 << 16;

    /** The history of a peer that sends only self-contained blocks. */
    Lz4Dictionary NONE = new Lz4Dictionary() {
        @Override
        public int size() {
            return 0;
        }

        @Override
        public void copy(int distance, byte[] to, int at, int count) {
            throw new IndexOutOfBoundsException("there is no history");
        }
    };

    /** How far back a match may reach: at most {@link #WINDOW_BYTES}. */
    int size();

    /** Copies {@code count <= distance} bytes, starting {@code distance <= size()} bytes before the end. */
    void copy(int distance, byte[] to, int at, int count);
}
