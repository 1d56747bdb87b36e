package dev.waystation.router.core.internal.datagram;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.lane.LaneWriter;
import dev.waystation.protocol.internal.lane.LinkWindow;
import dev.waystation.protocol.internal.lane.ValueBatch;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.session.Player;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One member's lane: the values that it has sent, and how far it has been sent the others'. A rejoin makes a new one. */
final class MemberLane implements LaneWriter.Output, LinkWindow.Outgoing {
    final Player player;
    final PlayerLink link;
    final SessionLanes session;
    final LaneWriter writer;

    /** By slot. It grows as slots are used. */
    @Nullable
    LaneValue[] values = {};

    /** What those take. */
    long heldBytes;

    /** Values that come before LANE_OPEN were replayed from before a restart, and may have been overtaken. */
    boolean opened;

    private final LaneContext context;
    private final LinkWindow window = new LinkWindow();
    private @Nullable UdpPath udp;

    /** False for all but the owner in a session with authority, who get only the owner's values. */
    private boolean hearsEveryone;

    MemberLane(LaneContext context, SessionLanes session, Player player, long offered) {
        this.context = context;
        this.session = session;
        this.player = player;
        this.link = player.link();
        this.writer = new LaneWriter(session.log, context.batch, this, offered, context.loop.now());
    }

    /** Whether the player is still in this session, on this link. */
    boolean isCurrent() {
        return session.session.equals(player.session()) && link.equals(player.link());
    }

    @Nullable
    UdpPath udp() {
        return udp;
    }

    void setUdp(@Nullable UdpPath next) {
        if (udp != null) {
            context.byLaneId.remove(udp.laneId);
        }
        udp = next;
        if (next != null) {
            context.byLaneId.put(next.laneId, this);
        }
    }

    /** Sends what it can, and returns whether anything still waits. */
    boolean write() {
        if (!link.isServed()) {
            return writer.hasWork();
        }
        boolean heard = hearsEveryone;
        hearsEveryone = !session.session.rules().authority() || session.session.isOwner(player.id);
        if (hearsEveryone && !heard) {
            writer.repeatAll();
        }
        long now = context.loop.now();
        writer.write(udp != null && udp.isUp(), now);
        return window.follow(this, now) || writer.hasWork();
    }

    @Override
    public boolean isFor(LaneValue value) {
        boolean addressed =
                value.target() == LaneValue.EVERYONE ? value.sender != player.id : value.target() == player.id;
        return addressed && !value.isForgotten() && (hearsEveryone || session.session.isOwner(value.sender));
    }

    @Override
    public int peerOf(LaneValue value) {
        context.counters.increment(Counter.LANE_DELIVERIES);
        return value.sender;
    }

    @Override
    public boolean hasRoom(boolean overUdp) {
        return overUdp ? Objects.requireNonNull(udp).hasRoom() : window.hasRoom(this, context.loop.now());
    }

    @Override
    public void send(ValueBatch batch, boolean overUdp) {
        if (overUdp) {
            Objects.requireNonNull(udp).send(batch);
            return;
        }
        long before = end();
        if (Feature.DATAGRAMS.isIn(player.features)) {
            context.send(player, batch.toFrame());
        } else {
            sendAsMessages(batch.readWith(context.unpacker));
        }
        window.wrote(this, (int) (end() - before));
    }

    private void sendAsMessages(ValueReader value) {
        FrameHeader frame = context.message;
        while (value.next()) {
            frame.init(FrameType.GAME_DATA, value.size())
                    .session(session.session.id)
                    .sender(value.peer())
                    .target(player.id);
            System.arraycopy(value.array(), value.offset(), frame.array(), FrameHeader.BYTES, value.size());
            context.flow.deliver(link, frame.array(), 0, frame.frameSize());
        }
    }

    @Override
    public long end() {
        return link.backlog.end();
    }

    @Override
    public long sent() {
        return link.backlog.sent();
    }

    @Override
    public long acknowledged() {
        Heartbeat heartbeat = link.heartbeat();
        return heartbeat == null ? sent() : heartbeat.state.acknowledged();
    }

    @Override
    public long roundTripNanos() {
        Heartbeat heartbeat = link.heartbeat();
        return heartbeat == null ? -1 : heartbeat.state.roundTripNanos();
    }

    @Override
    public void askForAcknowledgement() {
        Heartbeat heartbeat = link.heartbeat();
        Connection connection = link.connection();
        if (heartbeat != null && connection != null) {
            heartbeat.state.askAfter(sent());
            context.loop.writeSoon(connection);
        }
    }
}
