package dev.waystation.router.client.internal.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.TrafficObserver;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.codec.MessageWriter;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.link.MemoryBounds;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes, compresses and frames the game's messages, on the threads that send them. */
public final class MessageSender<M> {
    private static final int KEPT_BYTES = 64 * 1024;

    /** In place of a member's id. A game could not mean it as one. */
    private static final int THE_OWNER = Integer.MIN_VALUE;

    private final ResumableLink link;
    private final MemberTracker<M> members;
    private final Codec<M> codec;
    private final MemoryBounds bounds;
    private final Supplier<TrafficObserver<? super M>> observer;

    /** Null while a thread is using it, since a codec is the game's code and must run without a lock. */
    private final AtomicReference<@Nullable MessageWriter> spareWriter = new AtomicReference<>();

    @GuardedBy("link")
    private final FrameHeader header = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);

    /** The list that the router has for this sender. */
    @GuardedBy("link")
    private List<Integer> recipients = List.of();

    private volatile int routerLimit;
    private volatile boolean sharesState;
    private volatile SessionRules rules = SessionRules.NONE;
    private volatile @Nullable Member self;

    /** Is told of each list, and the position from which it holds. */
    private volatile BiConsumer<Long, List<Integer>> onRecipients = (position, list) -> {};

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

    void setRouter(RouterInfo router) {
        routerLimit = router.maxPayload();
        sharesState = router.grants(Feature.SHARED_STATE);
    }

    void setRules(SessionRules sessionRules) {
        rules = sessionRules;
    }

    void onRecipients(BiConsumer<Long, List<Integer>> action) {
        onRecipients = action;
    }

    void setSelf(Member member) {
        self = member;
    }

    public int maxMessageBytes() {
        return Math.min(Math.min(routerLimit, rules.largestMessage()), bounds.maxSentBytes());
    }

    public boolean hasRoom() {
        return link.queuedBytes() < bounds.sendQueueBytes();
    }

    /** The kind is SEND_TO or SEND_BROADCAST. */
    public SendResult send(FrameType kind, int flags, int target, M message) {
        return send(kind, flags, target, List.of(), message);
    }

    /** The router chooses the recipient, if it can, so that a change of owner on the way loses nothing. */
    public SendResult sendToOwner(M message) {
        return send(FrameType.SEND_TO, 0, THE_OWNER, message);
    }

    /** Sends to the members on a list, or to all others but those. */
    public SendResult sendToList(Collection<Integer> ids, boolean allButThese, M message) {
        Set<Integer> list = new TreeSet<>(ids);
        Member sender = self;
        if (allButThese && sender != null) {
            list.add(sender.id());
        }
        int flags = allButThese ? FrameHeader.FLAG_ALL_BUT_LIST : 0;
        return send(FrameType.SEND_TO_LIST, flags, 0, List.copyOf(list), message);
    }

    private SendResult send(FrameType kind, int flags, int target, List<Integer> list, M message) {
        if (!(codec instanceof BufferCodec<M> buffered)) {
            byte[] payload = codec.encode(message);
            return send(kind, flags, target, list, message, payload, payload.length);
        }
        MessageWriter spare = spareWriter.getAndSet(null);
        MessageWriter out = spare == null ? new MessageWriter() : spare;
        out.clear();
        buffered.write(message, out);
        SendResult result = send(kind, flags, target, list, message, out.array(), out.size());
        if (out.array().length <= KEPT_BYTES) {
            spareWriter.set(out);
        }
        return result;
    }

    private SendResult send(
            FrameType kind, int flags, int target, List<Integer> list, M message, byte[] payload, int size) {
        SendResult result = enqueue(kind, flags, target, list, payload, size);
        if (kind == FrameType.SEND_TO) {
            observer.get().onSend(target == THE_OWNER ? resolve(target) : target, message, size, result);
        } else if (kind == FrameType.SEND_BROADCAST) {
            observer.get().onBroadcast((flags & FrameHeader.FLAG_INCLUDE_SENDER) != 0, message, size, result);
        } else if (flags == FrameHeader.FLAG_ALL_BUT_LIST) {
            observer.get().onBroadcast(false, message, size, result);
        } else {
            for (int member : list) {
                observer.get().onSend(member, message, size, result);
            }
        }
        return result;
    }

    private SendResult enqueue(FrameType kind, int flags, int target, List<Integer> list, byte[] payload, int size) {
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
                header.init(kind, size).flags(flags).request(ResumableLink.NO_ANSWER);
                if (bodySize < size) {
                    header.compressedBody(bodySize);
                }
                if (kind == FrameType.SEND_TO_LIST) {
                    enqueueForList(list, body, bodySize);
                } else {
                    enqueueFor(target == THE_OWNER && sharesState ? 0 : resolve(target), body, bodySize);
                }
            }
            return result;
        }
    }

    /** A router without lists is sent a copy for each recipient, who can tell no difference. */
    @GuardedBy("link")
    private void enqueueForList(List<Integer> list, byte[] body, int bodySize) {
        List<Integer> present = new ArrayList<>(list);
        present.removeIf(id -> !members.has(id));
        if (sharesState) {
            if (!present.equals(recipients)) {
                link.enqueue(new StateRequest.Recipients(present), ResumableLink.NO_ANSWER);
                recipients = present;
                onRecipients.accept(link.queuedEnd(), present);
            }
            enqueueFor(0, body, bodySize);
            return;
        }
        boolean allButThese = header.flags() == FrameHeader.FLAG_ALL_BUT_LIST;
        header.kind(FrameType.SEND_TO).flags(0);
        for (Member member : members.live()) {
            if (present.contains(member.id()) != allButThese) {
                enqueueFor(member.id(), body, bodySize);
            }
        }
    }

    @GuardedBy("link")
    private void enqueueFor(int target, byte[] body, int bodySize) {
        link.enqueue(header.target(target).array(), FrameHeader.BYTES);
        link.enqueue(body, bodySize);
    }

    private int resolve(int target) {
        synchronized (link) {
            return target == THE_OWNER ? members.liveOwner() : target;
        }
    }

    /** To be called with the link's monitor held. */
    boolean isAllowed(FrameType kind, int target) {
        Member sender = Objects.requireNonNull(self);
        int owner = members.liveOwner();
        return !sender.isSpectator()
                && (!rules.authority()
                        || kind != FrameType.SEND_TO
                        || owner == sender.id()
                        || owner == resolve(target));
    }

    private SendResult admit(FrameType kind, int target, int size) {
        synchronized (link) {
            if (!link.isOpen()) {
                return link.isEnding() ? SendResult.CLOSED : SendResult.NOT_JOINED;
            }
            if (size > maxMessageBytes()) {
                String whose = maxMessageBytes() == routerLimit
                        ? "this router delivers"
                        : maxMessageBytes() == bounds.maxSentBytes()
                                ? "this game's maxMessageBytes allows"
                                : "this session allows";
                throw ApiAccess.get().tooLarge(size, whose + " at most " + maxMessageBytes() + "; send it in parts");
            }
            if (kind == FrameType.SEND_TO && !members.has(resolve(target))) {
                return SendResult.NO_SUCH_MEMBER;
            }
            if (!isAllowed(kind, target)) {
                return SendResult.NOT_ALLOWED;
            }
            return hasRoom() ? SendResult.ACCEPTED : SendResult.QUEUE_FULL;
        }
    }
}
