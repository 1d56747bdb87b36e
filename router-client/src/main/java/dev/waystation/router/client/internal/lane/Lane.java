package dev.waystation.router.client.internal.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.lane.LaneMessage;
import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.lane.LaneWriter;
import dev.waystation.protocol.internal.lane.LinkWindow;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lane.ValueBatch;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import dev.waystation.router.client.internal.platform.Platform;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The client's end of the datagram lane. It sends nothing, and opens no socket, until the session first uses the lane. The game's
 * threads only leave values here; the link's thread sends them, on its next turn. Called with the link's monitor held.
 *
 * @param <L> the type of the session's listener
 */
public final class Lane<L> {
    /** The session that the values are for. */
    public interface Recipient<L> {
        /** Null for one who is not in the session, as far as the link has got. */
        @Nullable
        Member member(int id);

        /** Copies the bytes. */
        EventQueue.Event<L> eventFor(Member sender, byte[] bytes, int size);
    }

    /** How often to look again at values that wait for room, or to be settled. */
    private static final long TICK_NANOS = MILLISECONDS.toNanos(20);

    private final ResumableLink link;
    private final Platform platform;
    private final RouterInfo router;
    private final IntPredicate isMember;
    private final Outbox outbox = new Outbox();
    private final Inbox<L> inbox;
    private final LaneWriter writer;
    private final LinkWindow window = new LinkWindow();
    private final LinkMonitor monitor = new LinkMonitor();
    private final ValueReader reader = new ValueReader();
    private final FrameHeader message = new FrameHeader().wrap(new byte[FrameHeader.BYTES + LaneValue.MAX_BYTES], 0);

    private boolean used;
    private boolean woken;
    private int attempts;
    private LinkWindow.@Nullable Outgoing outgoing;

    /** What was sent on this socket, if anything yet. */
    private LaneMessage.@Nullable Open opening;

    private @Nullable UdpPath udp;

    public Lane(ResumableLink link, RouterInfo router, EventQueue<L> events, Recipient<L> recipient) {
        this.link = link;
        this.platform = events.platform;
        this.router = router;
        this.isMember = id -> recipient.member(id) != null;
        this.inbox = new Inbox<>(link, events, recipient);
        this.writer =
                new LaneWriter(outbox.log, new ValueBatch(router.maxPayload()), new Output(), 0, platform.nanoTime());
    }

    public int maxValueBytes() {
        return Math.min(LaneValue.MAX_BYTES, router.maxPayload() - ValueBatch.ENTRY_BYTES);
    }

    public void putLatest(int target, int key, byte[] payload, int size) {
        outbox.put(outbox.slotOf(target, key, isMember), target, payload, size, platform.nanoTime());
        sendSoon();
    }

    /** Returns false if too many are waiting. */
    public boolean putUnreliable(int target, byte[] payload, int size) {
        long now = platform.nanoTime();
        LaneValue slot = outbox.nextUnreliable();
        if (writer.owes(slot, now)) {
            return false;
        }
        outbox.put(slot, target, payload, size, now);
        sendSoon();
        return true;
    }

    public void forget(int key) {
        if (used) {
            outbox.forget(key, platform.nanoTime());
            sendSoon();
        }
    }

    public LinkQuality quality() {
        long now = platform.nanoTime();
        if (isGranted() && monitor.watch(now)) {
            link.wake();
        }
        long silence = Math.min(now - link.heardAt(), udp == null ? Long.MAX_VALUE : now - udp.heardAt());
        Duration silent = Duration.ofNanos(Math.max(0, silence));
        return udp != null && udp.isUp(now)
                ? new LinkQuality(LinkQuality.Path.UDP, udp.loss(), udp.jitter(), silent, monitor.roundTrips())
                : new LinkQuality(LinkQuality.Path.LINK, 0, monitor.jitter.average(), silent, monitor.roundTrips());
    }

    public boolean hasUnsettledValues() {
        return writer.hasWork();
    }

    /** Sends what is due, and returns the nanoseconds until it wants its next turn. */
    public long takeTurn(LinkWindow.Outgoing stream, long now) {
        long wait = monitor.ping(this::enqueue, now);
        if (!used) {
            return wait;
        }
        woken = false;
        outgoing = stream;
        if (opening == null && isGranted()) {
            open();
        }
        wait = udp == null ? wait : Math.min(wait, udp.probe(now));
        writer.write(udp != null && udp.isUp(now), now);
        return window.follow(stream, now) || writer.hasWork() ? Math.min(wait, TICK_NANOS) : wait;
    }

    public void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws PayloadException {
        inbox.setRun(header.sender());
        switch (kind) {
            case LANE_VALUES -> {
                used = true;
                inbox.take(reader.wrap(payload, 0, payload.length));
            }
            case LANE_OFFER -> onOffer(LaneMessage.Offer.read(new PayloadReader(payload)));
            case LANE_PONG -> monitor.onPong(LaneMessage.Pong.read(new PayloadReader(payload)), platform.nanoTime());
            default -> throw new PayloadException("only a client sends " + kind);
        }
    }

    public void onMemberLeft(int id) {
        inbox.forgetMember(id);
    }

    /** The keys belong to the link's socket, and end with it. */
    public void onSocketLost() {
        opening = null;
        if (udp != null) {
            udp.close();
            udp = null;
        }
    }

    private boolean isGranted() {
        return router.grants(Feature.DATAGRAMS);
    }

    private void sendSoon() {
        used = true;
        if (!woken) {
            woken = true;
            link.wake();
        }
    }

    /** The router may have been restarted since the last socket, so it is sent every last value again. */
    private void open() {
        SecureRandom random = new SecureRandom();
        byte[] dialled = router.address().transport().isWebSocket()
                ? new byte[0]
                : link.peer().getAddress().getAddress();
        opening = new LaneMessage.Open(
                ++attempts, new Token(random.nextLong(), random.nextLong()), SecretBytes.of(dialled));
        enqueue(opening.toFrame());
        writer.repeatAll();
    }

    private void onOffer(LaneMessage.Offer offer) {
        if (opening == null
                || opening.attempt() != offer.attempt()
                || opening.dialled().isEmpty()
                || udp != null) {
            return;
        }
        String host = offer.host().text();
        InetSocketAddress address = host.isEmpty()
                ? new InetSocketAddress(link.peer().getAddress(), offer.port())
                : InetSocketAddress.createUnresolved(host, offer.port());
        PacketCipher cipher = PacketCipher.forClient(offer.laneId(), opening.secret(), offer.secret());
        udp = new UdpPath(cipher, platform.openDatagrams(address, this::onPacket), link.heardAt(), platform.nanoTime());
    }

    /** On the UDP socket's thread. A late packet from an earlier socket fails under the new keys. */
    private void onPacket(byte[] packet, int size) {
        synchronized (link) {
            if (udp != null && link.isOpen() && udp.onPacket(packet, size, inbox, platform.nanoTime())) {
                link.wake();
            }
        }
    }

    private void enqueue(FrameHeader frame) {
        link.enqueue(frame.request(ResumableLink.NO_ANSWER).array(), frame.frameSize());
    }

    private final class Output implements LaneWriter.Output {
        @Override
        public boolean isFor(LaneValue value) {
            return value.isForgotten()
                    ? isGranted()
                    : value.target() == LaneValue.EVERYONE || isMember.test(value.target());
        }

        @Override
        public int peerOf(LaneValue value) {
            return value.target();
        }

        @Override
        public boolean hasRoom(boolean overUdp) {
            long now = platform.nanoTime();
            return overUdp
                    ? Objects.requireNonNull(udp).hasRoom(now)
                    : window.hasRoom(Objects.requireNonNull(outgoing), now);
        }

        @Override
        public void send(ValueBatch batch, boolean overUdp) {
            if (overUdp) {
                Objects.requireNonNull(udp).send(batch);
                return;
            }
            LinkWindow.Outgoing stream = Objects.requireNonNull(outgoing);
            long before = stream.end();
            if (isGranted()) {
                enqueue(batch.toFrame());
            } else {
                sendAsMessages(batch.readWith(reader));
            }
            window.wrote(stream, (int) (stream.end() - before));
        }

        private void sendAsMessages(ValueReader value) {
            while (value.next()) {
                FrameType kind = value.peer() == LaneValue.EVERYONE ? FrameType.SEND_BROADCAST : FrameType.SEND_TO;
                System.arraycopy(value.array(), value.offset(), message.array(), FrameHeader.BYTES, value.size());
                enqueue(message.init(kind, value.size()).target(value.peer()));
            }
        }
    }
}
