package dev.waystation.router.client.internal.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.TrafficObserver;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.codec.MessageWriter;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.link.MemoryBounds;
import dev.waystation.router.client.internal.link.ResumableLink;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes, compresses and frames the game's messages, on the threads that send them. */
public final class MessageSender<M> {
    private static final int KEPT_BYTES = 64 * 1024;

    private final ResumableLink link;
    private final MemberTracker<M> members;
    private final Codec<M> codec;
    private final MemoryBounds bounds;
    private final Supplier<TrafficObserver<? super M>> observer;

    /** Null while a thread is using it, since a codec is the game's code and must run without a lock. */
    private final AtomicReference<@Nullable MessageWriter> spareWriter = new AtomicReference<>();

    @GuardedBy("link")
    private final FrameHeader header = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);

    private volatile int routerLimit;

    MessageSender(
            ResumableLink link,
            MemberTracker<M> members,
            Codec<M> codec,
            MemoryBounds bounds,
            Supplier<TrafficObserver<? super M>> observer) {
        this.link = link;
        this.members = members;
        this.codec = codec;
        this.bounds = bounds;
        this.observer = observer;
    }

    void setRouterLimit(int maxPayload) {
        routerLimit = maxPayload;
    }

    public int maxMessageBytes() {
        return Math.min(routerLimit, bounds.maxSentBytes());
    }

    public boolean hasRoom() {
        return link.queuedBytes() < bounds.sendQueueBytes();
    }

    /** The kind is SEND_TO or SEND_BROADCAST. */
    public SendResult send(FrameType kind, int flags, int target, M message) {
        if (!(codec instanceof BufferCodec<M> buffered)) {
            byte[] payload = codec.encode(message);
            return send(kind, flags, target, message, payload, payload.length);
        }
        MessageWriter spare = spareWriter.getAndSet(null);
        MessageWriter out = spare == null ? new MessageWriter() : spare;
        out.clear();
        buffered.write(message, out);
        SendResult result = send(kind, flags, target, message, out.array(), out.size());
        if (out.array().length <= KEPT_BYTES) {
            spareWriter.set(out);
        }
        return result;
    }

    private SendResult send(FrameType kind, int flags, int target, M message, byte[] payload, int size) {
        SendResult result = enqueue(kind, flags, target, payload, size);
        if (kind == FrameType.SEND_TO) {
            observer.get().onSend(target, message, size, result);
        } else {
            observer.get().onBroadcast((flags & FrameHeader.FLAG_INCLUDE_SENDER) != 0, message, size, result);
        }
        return result;
    }

    private SendResult enqueue(FrameType kind, int flags, int target, byte[] payload, int size) {
        byte[] body = payload;
        int bodySize = size;
        // Compressing takes long, so it is done without the lock, and not for a message that would be turned away.
        if (size >= Lz4Block.WORTH_COMPRESSING_BYTES
                && admit(kind, target, size).accepted()) {
            byte[] block = new byte[Lz4Block.maxSize(size)];
            int blockSize = Lz4Block.compress(payload, 0, size, block, 0);
            if (blockSize < size) {
                body = block;
                bodySize = blockSize;
            }
        }
        synchronized (link) {
            SendResult result = admit(kind, target, size);
            if (result.accepted()) {
                header.init(kind, size).flags(flags).target(target).request(ResumableLink.NO_ANSWER);
                if (bodySize < size) {
                    header.compressedBody(bodySize);
                }
                link.enqueue(header.array(), FrameHeader.BYTES);
                link.enqueue(body, bodySize);
            }
            return result;
        }
    }

    private SendResult admit(FrameType kind, int target, int size) {
        synchronized (link) {
            if (!link.isOpen()) {
                return link.isEnding() ? SendResult.CLOSED : SendResult.NOT_JOINED;
            }
            if (size > maxMessageBytes()) {
                String whose = maxMessageBytes() == routerLimit
                        ? "this router delivers"
                        : "this game's maxMessageBytes allows";
                throw ApiAccess.get().tooLarge(size, whose + " at most " + maxMessageBytes() + "; send it in parts");
            }
            if (kind == FrameType.SEND_TO && !members.has(target)) {
                return SendResult.NO_SUCH_MEMBER;
            }
            return hasRoom() ? SendResult.ACCEPTED : SendResult.QUEUE_FULL;
        }
    }
}
