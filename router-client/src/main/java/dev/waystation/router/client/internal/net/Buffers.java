package dev.waystation.router.client.internal.net;

import java.nio.Buffer;

/** Calls through {@link Buffer}, because Android 8 lacks the overrides that Java 9 added to {@code ByteBuffer}. */
final class Buffers {
    private Buffers() {}

    static void clear(Buffer buffer) {
        buffer.clear();
    }

    static void flip(Buffer buffer) {
        buffer.flip();
    }
}
