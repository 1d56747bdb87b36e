package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.LinkGroup;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.memory.SharedLog;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sends control messages. */
public final class ControlSender {
    /** The request id of a message that no request caused. */
    public static final int UNASKED = 0;

    /** Building a control message costs about as much as this many deliveries. */
    private static final int ENCODING_WORK = 16;

    /** In a larger session, notices wait a tick, so that a crowd that comes and goes costs one write and not one each. */
    private static final int MAX_MEMBERS_TOLD_AT_ONCE = 32;

    private final LoopState loop;
    private final FlowControl flow;
    private final MemoryBudget memory;
    private final Counters counters;
    private final EventLog log;

    public ControlSender(LoopState loop, FlowControl flow, MemoryBudget memory, Counters counters, EventLog log) {
        this.loop = loop;
        this.flow = flow;
        this.memory = memory;
        this.counters = counters;
        this.log = log;
    }

    public void send(Player recipient, int request, RouterMessage message) {
        FrameHeader frame = encode(message, recipient.id, request);
        Journal journal = journalOf(recipient);
        // The last words to a member cannot wait for an event, which it would no longer be sent. A list is no part of
        // the session.
        boolean last = message instanceof RouterMessage.Left || message instanceof LobbyMessage.Unseated;
        boolean list = message instanceof LobbyMessage.Page || message instanceof FleetMessage.Page;
        if (journal == null || last || list) {
            deliver(recipient.link(), frame);
        } else {
            journal.addNotice(recipient.id, true, message, frame);
        }
    }

    /** For a client that has no network id yet. */
    public void send(PlayerLink stranger, int request, RouterMessage message) {
        deliver(stranger, encode(message, 0, request));
    }

    /** For an answer that may be long, to a request that has changed nothing. */
    void sendList(Player recipient, int request, RouterMessage list) throws RequestRefusedException {
        FrameHeader frame = encode(list, recipient.id, request);
        requireRoom(recipient, recipient.link().group(), frame.frameSize());
        deliver(recipient.link(), frame);
    }

    /** Puts a request off while its answer would not fit. A stock client's frames cannot be read twice, so it is exempt. */
    void requireRoom(Player recipient, LinkGroup session, long bytes) throws RequestRefusedException {
        if (bytes > MemoryBudget.MIN_LAG_BYTES
                && Feature.NO_LINKED_BLOCKS.isIn(recipient.features)
                && !memory.fits(bytes, session.memory)) {
            throw RequestRefusedException.forNow();
        }
    }

    /** Sends SEATED, which is given without its members, with those of a roster that other joiners share. */
    void sendSeated(Player recipient, int request, LobbyMessage.Seated seated, List<Chunk> others, MemberState last) {
        byte[] tail = last.writeTo(new PayloadWriter()).toBytes();
        int memberBytes = others.stream().mapToInt(Chunk::size).sum() + tail.length;
        FrameHeader head = seated.toFrameStart(recipient.id, others.size() + 1, memberBytes);
        loop.addWork(ENCODING_WORK + others.size());
        flow.deliver(recipient.link(), head.request(request).array(), others, tail);
    }

    /** Tells some of the members. The message is encoded and held once. */
    void announce(RouterSession session, Predicate<Player> audience, int request, RouterMessage message) {
        share(session, audience, request, message, session.members().length <= MAX_MEMBERS_TOLD_AT_ONCE);
    }

    /** Tells the members who share state, as promptly as a game message. */
    void publish(RouterSession session, StateMessage message) {
        share(session, Player::sharesState, UNASKED, message, true);
    }

    private void share(
            RouterSession session, Predicate<Player> audience, int request, RouterMessage message, boolean urgent) {
        if (Arrays.stream(session.members()).noneMatch(audience)) {
            return;
        }
        FrameHeader frame = encode(message, 0, request);
        Journal journal = session.journal();
        if (journal == null) {
            share(session, audience, frame, urgent);
            return;
        }
        // All its members know every feature, so a notice is for all of them, or all but the one that it is about.
        int leftOut = 0;
        for (Player member : session.members()) {
            if (!audience.test(member)) {
                leftOut = member.id;
            } else if (journalOf(member) == null) {
                deliver(member.link(), frame.target(member.id));
            }
        }
        journal.addNotice(leftOut, false, message, frame);
    }

    /** Queues a frame that fills its array for some of the members, and holds it once. */
    public void share(RouterSession session, Predicate<Player> audience, FrameHeader frame, boolean urgent) {
        byte[] bytes = frame.array();
        SharedLog log = session.links.log;
        int headBytes = bytes.length > Chunk.MAX_ADDRESSED_BYTES ? FrameHeader.BYTES : bytes.length;
        Chunk head = log.addFrames(bytes, 0, headBytes, 1);
        Chunk body = headBytes == bytes.length ? null : log.addBody(bytes, headBytes, bytes.length - headBytes);
        for (Player member : session.members()) {
            if (audience.test(member)) {
                flow.deliver(member.link(), head, body, urgent);
            }
        }
        loop.addWork(session.members().length);
        head.release();
        if (body != null) {
            body.release();
        }
    }

    public void refuse(PlayerLink link, FrameType kind, int request, RequestRefusedException refusal) {
        counters.increment(Counter.REFUSED_REQUESTS);
        log.log(EventLog.Topic.REFUSAL, () -> link + " was refused " + kind + ": " + refusal.getMessage());
        Player player = Player.of(link);
        if (player != null && journalOf(player) != null) {
            send(player, request, refusal.toMessage());
        } else {
            send(link, request, refusal.toMessage());
        }
    }

    /** The journal through which a player gets its notices, if any. */
    private static @Nullable Journal journalOf(Player player) {
        return player.session == null || player.entry == null || !player.entry.introduced
                ? null
                : player.session.journal();
    }

    void deliver(PlayerLink recipient, FrameHeader frame) {
        flow.deliver(recipient, frame.array(), 0, frame.frameSize());
    }

    private FrameHeader encode(RouterMessage message, int you, int request) {
        FrameHeader frame = message.toFrame(you).request(request);
        loop.addWork(ENCODING_WORK * (1 + frame.frameSize() / LoopState.BYTES_PER_WORK));
        return frame;
    }
}
