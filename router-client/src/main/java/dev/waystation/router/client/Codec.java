package dev.waystation.router.client;

import dev.waystation.protocol.internal.wire.Unicode;
import dev.waystation.router.client.internal.text.Utf8;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a game's messages into bytes and back. It runs on the threads that call {@code send} and {@code poll}.
 * {@link dev.waystation.router.client.codec.Codecs} composes one for a record.
 *
 * @param <M> the type of the messages
 */
public interface Codec<M extends @Nullable Object> {
    /** The result is copied before {@code send} returns, so it may be a buffer that the game keeps. */
    byte[] encode(M message);

    /**
     * Reads bytes that another player chose, so it must check counts before it allocates for them. Any exception becomes
     * {@link SessionListener#onUnreadable}. The array is the codec's to keep.
     */
    M decode(byte[] payload) throws IOException;

    /** Messages that are bytes already. */
    static Codec<byte[]> bytes() {
        return new Codec<>() {
            @Override
            public byte[] encode(byte[] message) {
                return message;
            }

            @Override
            public byte[] decode(byte[] payload) {
                return payload;
            }
        };
    }

    /** Messages that are text, sent as UTF-8. Bytes that are not UTF-8 are unreadable. */
    static Codec<String> text() {
        return new Codec<>() {
            @Override
            public byte[] encode(String message) {
                return Unicode.toUtf8(message);
            }

            @Override
            public String decode(byte[] payload) throws IOException {
                return Utf8.decode(payload, 0, payload.length);
            }
        };
    }
}
