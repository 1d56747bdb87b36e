package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.session.Journal;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import org.jspecify.annotations.Nullable;

/** Turns a game message into GAME_DATA in place, and queues it for its recipients. It never reads the body. */
public final class Forwarder {
    /** The small broadcasts that one sender has sent back to back. */
    interface Broadcasts {
        /** The next of them, with a body that means the same on every connection, or null after the last. */
        @Nullable
        FrameHeader nextBroadcast() throws FramingException;
    }

    /** Looking for a target among this many members is one unit of work. */
    private static final int MEMBERS_PER_WORK = 16;

    private static final int NOBODY = 0;

    /** With {@link Feature#SHARED_STATE}, the target that stands for whoever owns the session when the message arrives. */
    private static final int THE_OWNER = 0;

    private final LoopState loop;
    private final FlowControl flow;
    private final RateLimiter limiter;
    private final Counters counters;
    private final byte[] batch = new byte[Chunk.MAX_ADDRESSED_BYTES];

    public Forwarder(LoopState loop, FlowControl flow, RateLimiter limiter, Counters counters) {
        this.loop = loop;
        this.flow = flow;
        this.limiter = limiter;
        this.counters = counters;
    }

    /**
     * Forwards a run of broadcasts in batches, so that each recipient is visited once for many. All have been queued when
     * this returns or throws, so nothing can overtake them.
     */
    void forwardAll(Player sender, RouterSession session, Broadcasts run) throws FramingException {
        int size = 0;
        int frames = 0;
        int skipped = NOBODY;
        try {
            for (FrameHeader frame; (frame = run.nextBroadcast()) != null; ) {
                stamp(sender, session, FrameType.SEND_BROADCAST, frame);
                if (skippedBy(sender, frame) != skipped || frame.frameSize() > batch.length - size) {
                    int full = size;
                    size = 0;
                    sendBatch(session, full, frames, skipped);
                    frames = 0;
                }
                skipped = skippedBy(sender, frame);
                if (frame.bodySize() < Chunk.LARGE_BODY_BYTES) {
                    System.arraycopy(frame.array(), frame.offset(), batch, size, frame.frameSize());
                    size += frame.frameSize();
                    frames++;
                } else {
                    broadcast(session, frame, copyBody(session, frame), skipped);
                }
                count(audience(session, skipped), frame.bodySize());
            }
        } finally {
            sendBatch(session, size, frames, skipped);
        }
    }

    /** Forwards one frame whose body follows its header, and means the same on every connection. */
    void forward(Player sender, FrameType kind, FrameHeader frame) throws RequestRefusedException {
        RouterSession session = sender.requireSession();
        if (frame.bodySize() >= Chunk.LARGE_BODY_BYTES) {
            forward(sender, session, kind, frame, copyBody(session, frame));
        } else if (!isForOne(sender, session, kind, frame)) {
            Chunk whole = session.links.log.addFrames(frame.array(), frame.offset(), frame.frameSize(), 1);
            multicast(sender, session, kind, frame, whole, null);
        } else {
            flow.deliver(targetOf(sender, session, kind, frame), frame.array(), frame.offset(), frame.frameSize());
            count(1, frame.bodySize());
        }
    }

    /** Forwards a frame whose body is in pages, and releases the caller's hold on them. */
    void forward(Player sender, RouterSession session, FrameType kind, FrameHeader header, Chunk body)
            throws RequestRefusedException {
        try {
            if (isForOne(sender, session, kind, header)) {
                flow.deliver(targetOf(sender, session, kind, header), header, body);
                count(1, 0);
            } else {
                Chunk head = session.links.log.addFrames(header.array(), header.offset(), FrameHeader.BYTES, 1);
                multicast(sender, session, kind, header, head, body);
            }
        } finally {
            body.release();
        }
    }

    /** Checks the session's rules and stamps the frame. Returns whether it goes to one member at most. */
    private boolean isForOne(Player sender, RouterSession session, FrameType kind, FrameHeader frame)
            throws RequestRefusedException {
        RequestRefusedException.check(!sender.isSpectator(), ErrorCode.PERMISSION_DENIED, "a spectator cannot send");
        RequestRefusedException.check(
                frame.payloadSize() <= session.rules().largestMessage(),
                ErrorCode.INVALID_MESSAGE,
                "the message is larger than the session allows");
        stamp(sender, session, kind, frame);
        return kind == FrameType.SEND_TO || !session.trusts(sender);
    }

    /** Releases the first chunk. */
    private void multicast(
            Player sender,
            RouterSession session,
            FrameType kind,
            FrameHeader header,
            Chunk first,
            @Nullable Chunk body) {
        int deliveries = 0;
        for (Player member : session.members()) {
            if (isAddressed(member, sender, kind, header)) {
                flow.deliver(member.link(), first, body, true);
                deliveries++;
            }
        }
        first.release();
        loop.addWork(session.members().length - deliveries);
        count(deliveries, 0);
    }

    private static boolean isAddressed(Player member, Player sender, FrameType kind, FrameHeader frame) {
        return switch (kind) {
            case SEND_TO -> member.id == frame.target() || frame.target() == THE_OWNER;
            case SEND_TO_LIST -> sender.hasListed(member) == ((frame.flags() & FrameHeader.FLAG_ALL_BUT_LIST) == 0);
            default -> member.id != skippedBy(sender, frame);
        };
    }

    private void sendBatch(RouterSession session, int size, int frames, int skipped) {
        if (size > 0) {
            Chunk chunk = session.links.log.addFrames(batch, 0, size, frames);
            deliverToAll(session, chunk, null, skipped);
            chunk.release();
        }
    }

    private void broadcast(RouterSession session, FrameHeader header, Chunk body, int skipped) {
        try {
            Chunk head = session.links.log.addFrames(header.array(), header.offset(), FrameHeader.BYTES, 1);
            deliverToAll(session, head, body, skipped);
            head.release();
        } finally {
            body.release();
        }
    }

    private void deliverToAll(RouterSession session, Chunk frames, @Nullable Chunk body, int skipped) {
        for (Player member : session.members()) {
            if (member.id != skipped) {
                flow.deliver(member.link(), frames, body, true);
            }
        }
    }

    private static Chunk copyBody(RouterSession session, FrameHeader frame) {
        return session.links.log.addBody(frame.array(), frame.offset() + FrameHeader.BYTES, frame.bodySize());
    }

    /** Whatever the frame claimed, its session and sender are those of the connection. */
    private void stamp(Player sender, RouterSession session, FrameType kind, FrameHeader frame) {
        frame.kind(FrameType.GAME_DATA).session(session.id).sender(sender.id);
        Journal journal = session.journal();
        if (journal != null) {
            journal.stamp(sender, kind, frame);
        }
        limiter.chargeMessage(sender.link(), frame.payloadSize());
    }

    private PlayerLink targetOf(Player sender, RouterSession session, FrameType kind, FrameHeader frame)
            throws RequestRefusedException {
        loop.addWork(session.members().length / MEMBERS_PER_WORK);
        if (session.trusts(sender) && (frame.target() != THE_OWNER || !Feature.SHARED_STATE.isIn(sender.features))) {
            return session.requireMember(frame.target()).link();
        }
        Player owner = session.owner();
        if (owner == null || !isAddressed(owner, sender, kind, frame)) {
            throw new RequestRefusedException(
                    ErrorCode.TARGET_NOT_FOUND, "the message could reach only the session's owner");
        }
        frame.target(owner.id);
        return owner.link();
    }

    private static int skippedBy(Player sender, FrameHeader frame) {
        return (frame.flags() & FrameHeader.FLAG_INCLUDE_SENDER) == 0 ? sender.id : NOBODY;
    }

    private static int audience(RouterSession session, int skipped) {
        return session.members().length - (skipped == NOBODY ? 0 : 1);
    }

    private void count(int deliveries, int copiedBytes) {
        counters.increment(Counter.MESSAGES);
        counters.add(Counter.DELIVERIES, deliveries);
        loop.addWork(deliveries * (1 + copiedBytes / LoopState.BYTES_PER_WORK));
    }
}
