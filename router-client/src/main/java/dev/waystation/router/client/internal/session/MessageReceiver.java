package dev.waystation.router.client.internal.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.lz4.Lz4Dictionary;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.TrafficObserver;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.codec.MessageReader;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a message into an event, which inflates and decodes it only when the game polls it. */
final class MessageReceiver<M> {
    private static final byte[] NOTHING = {};

    // Events for messages up to this size are used again with their arrays, if the codec does not keep those.
    private static final int SMALL_BYTES = 512;
    private static final int MAX_SPARES = 1024;

    private final Codec<M> codec;
    private final int maxBytes;
    private final Supplier<TrafficObserver<? super M>> observer;

    /** Used by one poll at a time. */
    private final MessageReader reader = new MessageReader();

    @GuardedBy("this")
    private final Deque<Arrival> spares = new ArrayDeque<>();

    MessageReceiver(Codec<M> codec, int maxBytes, Supplier<TrafficObserver<? super M>> observer) {
        this.codec = codec;
        this.maxBytes = maxBytes;
        this.observer = observer;
    }

    /** Copies the body, which is compressed if it is shorter than the payload. */
    EventQueue.Event<SessionListener<M>> eventFor(
            Member sender, FrameHeader header, byte[] bytes, int from, int count) {
        int kept = header.payloadSize() > maxBytes ? 0 : count;
        Arrival arrival = isReusable(kept) ? takeSpare() : null;
        if (arrival == null) {
            arrival = new Arrival(sender);
        }
        if (arrival.body.length < kept) {
            arrival.body = new byte[kept];
        }
        System.arraycopy(bytes, from, arrival.body, 0, kept);
        arrival.sender = sender;
        arrival.bodySize = kept;
        arrival.payloadSize = header.payloadSize();
        return arrival;
    }

    private boolean isReusable(int bodySize) {
        return bodySize <= SMALL_BYTES && codec instanceof BufferCodec;
    }

    private synchronized @Nullable Arrival takeSpare() {
        return spares.poll();
    }

    private synchronized void putSpare(Arrival arrival) {
        if (spares.size() < MAX_SPARES) {
            spares.push(arrival);
        }
    }

    private final class Arrival implements EventQueue.Event<SessionListener<M>> {
        Member sender;
        byte[] body = NOTHING;
        int bodySize;
        int payloadSize;

        Arrival(Member sender) {
            this.sender = sender;
        }

        @Override
        public int bytes() {
            return EventQueue.EVENT_BYTES + body.length;
        }

        @Override
        public int wireBytes() {
            return FrameHeader.BYTES + bodySize;
        }

        @Override
        public int inflatedBytes() {
            return bodySize < payloadSize && payloadSize <= maxBytes ? payloadSize : 0;
        }

        @Override
        public void deliver(SessionListener<M> listener) {
            Member from = sender;
            int size = payloadSize;
            M message;
            try {
                message = decode();
            } catch (IOException | FramingException | RuntimeException e) {
                observer.get().onReceive(from, null, size);
                listener.onUnreadable(from, e);
                return;
            }
            observer.get().onReceive(from, message, size);
            listener.onMessage(from, message);
        }

        private M decode() throws IOException, FramingException {
            try {
                byte[] payload = payload();
                return codec instanceof BufferCodec<M> buffered
                        ? buffered.readWhole(reader.wrap(payload, payloadSize))
                        : codec.decode(payload);
            } catch (OutOfMemoryError e) {
                // Another player chose the size, and all that the attempt allocated is garbage now.
                throw new IOException("the heap has no room to decode a message of " + payloadSize + " bytes", e);
            } finally {
                reader.wrap(NOTHING, 0);
                if (isReusable(body.length)) {
                    putSpare(this);
                }
            }
        }

        private byte[] payload() throws FramingException {
            if (payloadSize > maxBytes) {
                throw ApiAccess.get()
                        .tooLarge(
                                payloadSize, "this game takes at most " + maxBytes + "; its maxMessageBytes sets that");
            }
            if (bodySize == payloadSize) {
                return body;
            }
            byte[] payload = new byte[payloadSize];
            Lz4Block.decode(body, 0, bodySize, Lz4Dictionary.NONE, payload, 0, payloadSize);
            return payload;
        }
    }
}
