package dev.waystation.router.client.codec;

import dev.waystation.router.client.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A codec that writes to and reads from buffers that a session uses again, so that a small message makes no garbage. It reads
 * exactly the bytes that it wrote, so it can also be a field of a {@linkplain Codecs#record record} or an element of a list.
 * It must keep neither the writer nor the reader.
 *
 * @param <T> the type of the values
 */
public interface BufferCodec<T extends @Nullable Object> extends Codec<T> {
    /** The reading half of a codec. */
    @FunctionalInterface
    interface Reader<T extends @Nullable Object> {
        T read(MessageReader in) throws IOException;
    }

    void write(T value, MessageWriter out);

    T read(MessageReader in) throws IOException;

    /** A codec of two halves. Unlike {@link Codecs#record}, it boxes no number. */
    static <T extends @Nullable Object> BufferCodec<T> of(BiConsumer<T, MessageWriter> writer, Reader<T> reader) {
        return new BufferCodec<T>() {
            @Override
            public void write(T value, MessageWriter out) {
                writer.accept(value, out);
            }

            @Override
            public T read(MessageReader in) throws IOException {
                return reader.read(in);
            }
        };
    }

    /** Reads a value that is a whole message, and refuses bytes that are left over. */
    default T readWhole(MessageReader in) throws IOException {
        T value = read(in);
        if (in.remaining() > 0) {
            throw new IOException("the message has " + in.remaining() + " more bytes than its codec took");
        }
        return value;
    }

    @Override
    default byte[] encode(T message) {
        MessageWriter out = new MessageWriter();
        write(message, out);
        return Arrays.copyOf(out.array(), out.size());
    }

    @Override
    default T decode(byte[] payload) throws IOException {
        return readWhole(new MessageReader().wrap(payload, payload.length));
    }
}
