package dev.waystation.router.core.internal.datagram;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.lane.LaneMessage;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lane.Probe;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.DatagramTransport;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Takes in the lane's frames and packets, and has what they brought sent on at the flush, so that each recipient gets one
 * packet for all that a loop pass brought. A session that does not use the lane costs nothing here.
 */
public final class Lanes {
    private final LaneContext context;
    private final LoopState loop;
    private final Counters counters;
    private final MemoryBudget memory;
    private final Connections connections;
    private final RateLimiter limiter;
    private final Map<RouterSession, SessionLanes> sessions = new HashMap<>();
    private final Queue<SessionLanes> toFlush = new ArrayDeque<>();
    private final Queue<SessionLanes> toTick = new ArrayDeque<>();
    private final ValueReader reader = new ValueReader();
    private final byte[] body = new byte[PacketCipher.MAX_PACKET_BYTES];
    private @Nullable DatagramTransport transport;

    public Lanes(
            LimitsInForce limits,
            LoopState loop,
            MemoryBudget memory,
            Connections connections,
            FlowControl flow,
            RateLimiter limiter,
            RandomGenerator random,
            Counters counters) {
        this.context = new LaneContext(loop, flow, counters, random, (int) limits.get(Limit.MAX_PAYLOAD));
        this.loop = loop;
        this.memory = memory;
        this.connections = connections;
        this.limiter = limiter;
        this.counters = counters;
    }

    /** With none, every lane is on its link from now on. */
    public void setTransport(@Nullable DatagramTransport next) {
        transport = next;
        List.copyOf(context.byLaneId.values()).forEach(lane -> lane.setUdp(null));
    }

    /** How many members are being sent their values over UDP. */
    public long countOnUdp() {
        return context.byLaneId.values().stream()
                .filter(lane -> Objects.requireNonNull(lane.udp()).isUp())
                .count();
    }

    /** Acts on one of the lane's frames, whose body is plain. One that crossed its sender's removal is dropped. */
    public void handle(Connection connection, Player player, FrameType kind, FrameHeader frame)
            throws FramingException, RequestRefusedException {
        kind.requireGranted(player.features);
        RouterSession session = player.session();
        int from = frame.offset() + FrameHeader.BYTES;
        try {
            if (kind != FrameType.LANE_VALUES) {
                limiter.chargeRequest(player.link(), session == null ? 0 : session.members().length);
                onRequest(connection, player, kind, new PayloadReader(frame.array(), from, frame.bodySize()));
            } else if (session != null) {
                onValues(lanesOf(session).laneOf(player), reader.wrap(frame.array(), from, frame.bodySize()), false);
            }
        } catch (PayloadException e) {
            throw new RequestRefusedException(ErrorCode.INVALID_MESSAGE, "invalid " + kind + ": " + e.getMessage());
        }
    }

    /** Acts on a packet. One that fails any check changes nothing, and gets no answer. */
    public void onPacket(DatagramTransport.Socket socket, InetSocketAddress source, byte[] packet, int size) {
        counters.increment(Counter.DATAGRAMS_IN);
        counters.add(Counter.BYTES_IN, size);
        if (!accept(socket, source, packet, size)) {
            counters.increment(Counter.DATAGRAMS_REJECTED);
        }
    }

    /** Sends what has arrived since the last flush. */
    public void flush() {
        for (SessionLanes lanes; (lanes = toFlush.poll()) != null; ) {
            lanes.awaitsFlush = false;
            loop.setSender(null); // The lane holds nobody back.
            Player[] members = lanes.session.members();
            if (members.length > 0) {
                loop.attendTo(members[0].link());
            }
            if (lanes.write() && !lanes.awaitsTick) {
                lanes.awaitsTick = true;
                toTick.add(lanes);
            }
            if (lanes.hasEnded()) {
                sessions.remove(lanes.session);
            }
        }
    }

    public boolean needsTicks() {
        return !toTick.isEmpty() || !toFlush.isEmpty();
    }

    /** Has the next flush look again at whatever waits for room, or to be settled. */
    public void tick() {
        for (SessionLanes lanes; (lanes = toTick.poll()) != null; ) {
            lanes.awaitsTick = false;
            flushSoon(lanes);
        }
    }

    private boolean accept(DatagramTransport.Socket socket, InetSocketAddress source, byte[] packet, int size) {
        MemberLane lane = context.byLaneId.get(PacketCipher.laneIdOf(packet, size));
        UdpPath path = lane == null ? null : lane.udp();
        if (lane == null
                || path == null
                || !lane.isCurrent()
                || !path.connection.isServed()
                || !connections.serves(source.getAddress())) {
            return false;
        }
        loop.attendTo(lane.link);
        int count = path.cipher.open(packet, size, body);
        if (count == 0) {
            return false;
        }
        try {
            if (body[0] == PacketCipher.VALUES) {
                onValues(lane, reader.wrap(body, 1, count - 1), true);
            } else {
                path.onProbe(Probe.read(body, count), count, socket, source);
            }
            return true;
        } catch (PayloadException e) {
            return false;
        }
    }

    /** Over its rate, a sender on the link is slowed. A packet cannot wait, so its values are dropped, and settled later. */
    private void onValues(MemberLane sender, ValueReader value, boolean overUdp) {
        while (sender.opened && value.next()) {
            if (!SessionLanes.isNews(sender, value)) {
                continue;
            }
            if (!overUdp) {
                limiter.chargeMessage(sender.link, value.size());
            }
            boolean kept = !sender.player.isSpectator()
                    && value.size()
                            <= Math.min(
                                    context.maxPayload,
                                    sender.session.session.rules().largestMessage())
                    && (!overUdp || limiter.tryChargeMessage(sender.link, value.size()))
                    && sender.session.store(sender, value);
            counters.increment(kept ? Counter.LANE_VALUES : Counter.LANE_DROPPED);
            loop.addWork(1);
        }
        flushSoon(sender.session);
    }

    private void onRequest(Connection connection, Player player, FrameType kind, PayloadReader payload)
            throws PayloadException {
        RouterSession session = player.session();
        if (kind == FrameType.LANE_OPEN) {
            LaneMessage.Open open = LaneMessage.Open.read(payload);
            if (session != null) {
                onOpen(connection, lanesOf(session).laneOf(player), open);
            }
        } else if (kind == FrameType.LANE_PING) {
            LaneMessage.Ping ping = LaneMessage.Ping.read(payload);
            List<LaneMessage.RoundTrip> trips =
                    session != null && ping.wantsMembers() ? roundTrips(session) : List.of();
            context.send(player, new LaneMessage.Pong(ping.clock(), trips).toFrame());
        } else {
            throw new PayloadException("only a router sends it");
        }
    }

    private void onOpen(Connection connection, MemberLane lane, LaneMessage.Open open) throws PayloadException {
        InetAddress dialled = addressIn(open);
        lane.opened = true;
        lane.setUdp(null);
        flushSoon(lane.session);
        if (transport == null || dialled == null) {
            return;
        }
        if (!dialled.isLoopbackAddress() || lane.player.address().isLoopbackAddress()) {
            transport.expectPacketsAt(dialled);
        }
        long laneId;
        do {
            laneId = context.random.nextLong();
        } while (laneId == 0 || context.byLaneId.containsKey(laneId));
        Token secret = new Token(context.random.nextLong(), context.random.nextLong());
        lane.setUdp(new UdpPath(context, connection, laneId, PacketCipher.forRouter(laneId, open.secret(), secret)));
        WireString host = WireString.cut(transport.publicHost(), LaneMessage.MAX_HOST_BYTES);
        context.send(
                lane.player,
                new LaneMessage.Offer(open.attempt(), secret, laneId, host, transport.publicPort()).toFrame());
    }

    private static @Nullable InetAddress addressIn(LaneMessage.Open open) throws PayloadException {
        try {
            return open.dialled().isEmpty()
                    ? null
                    : InetAddress.getByAddress(open.dialled().bytes());
        } catch (IOException e) {
            throw new PayloadException("an address has 4 or 16 bytes");
        }
    }

    private static List<LaneMessage.RoundTrip> roundTrips(RouterSession session) {
        List<LaneMessage.RoundTrip> trips = new ArrayList<>();
        for (Player member : session.members()) {
            Heartbeat heartbeat = member.link().isServed() ? member.link().heartbeat() : null;
            long nanos = heartbeat == null ? -1 : heartbeat.state.roundTripNanos();
            if (nanos >= 0 && trips.size() < LaneMessage.Pong.MAX_MEMBERS) {
                trips.add(new LaneMessage.RoundTrip(member.id, (int) NANOSECONDS.toMicros(nanos)));
            }
        }
        return trips;
    }

    private SessionLanes lanesOf(RouterSession session) {
        SessionLanes known = sessions.get(session);
        if (known != null) {
            return known;
        }
        SessionLanes lanes = new SessionLanes(context, memory, session);
        sessions.put(session, lanes);
        session.links.onChange(() -> {
            lanes.noteChangeOfMembers();
            flushSoon(lanes);
        });
        return lanes;
    }

    private void flushSoon(SessionLanes lanes) {
        if (!lanes.awaitsFlush) {
            lanes.awaitsFlush = true;
            toFlush.add(lanes);
        }
    }
}
