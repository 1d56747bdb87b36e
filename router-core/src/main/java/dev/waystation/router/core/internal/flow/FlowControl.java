package dev.waystation.router.core.internal.flow;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.FrameWriter;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.port.Counters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills and drains the backlogs. A frame is always queued, and only then is its reader judged: so a message is either
 * delivered or its recipient is closed with a reason, and never dropped quietly.
 */
public final class FlowControl {
    private final LoopState loop;
    private final Connections connections;
    private final FrameWriter writer;
    private final SlowReaders readers;
    private final Counters counters;

    public FlowControl(
            LoopState loop, Connections connections, FrameWriter writer, SlowReaders readers, Counters counters) {
        this.loop = loop;
        this.connections = connections;
        this.writer = writer;
        this.readers = readers;
        this.counters = counters;
    }

    /** Queues a copy of whole frames. */
    public void deliver(PlayerLink recipient, byte[] frames, int from, int count) {
        if (recipient.takesDeliveries()) {
            recipient.backlog.add(frames, from, count);
            afterDelivery(recipient, true);
        }
    }

    /** Queues a frame whose body is shared. */
    public void deliver(PlayerLink recipient, FrameHeader header, Chunk body) {
        if (recipient.takesDeliveries()) {
            recipient.backlog.add(header.array(), header.offset(), FrameHeader.BYTES);
            recipient.backlog.add(body);
            afterDelivery(recipient, true);
        }
    }

    /** Queues one frame that starts and ends with bytes of its own, and shares those between. */
    public void deliver(PlayerLink recipient, byte[] head, List<Chunk> middle, byte[] tail) {
        if (recipient.takesDeliveries()) {
            recipient.backlog.add(head, 0, head.length);
            middle.forEach(recipient.backlog::add);
            recipient.backlog.add(tail, 0, tail.length);
            afterDelivery(recipient, true);
        }
    }

    /**
     * Queues shared frames, or a shared header and its body.
     *
     * @param urgent false if the write may wait for the next tick, or for whatever else is sent before that
     */
    public void deliver(PlayerLink recipient, Chunk frames, @Nullable Chunk body, boolean urgent) {
        if (recipient.takesDeliveries()) {
            recipient.backlog.add(frames);
            if (body != null) {
                recipient.backlog.add(body);
            }
            afterDelivery(recipient, urgent);
        }
    }

    /** Writes once, and asks for another pass if the socket would take more. */
    public void write(Connection connection) {
        if (connection.isClosed()) {
            return;
        }
        PlayerLink link = connection.link();
        loop.attendTo(link);
        long sentBefore = link.backlog.furthestSent();
        if (connection.isWritable()) {
            counters.add(Counter.BYTES_OUT, writer.write(connection));
        }
        readers.afterWrite(connection, link.backlog.furthestSent() - sentBefore);
        if (FrameWriter.hasMore(connection) && connection.isWritable()) {
            loop.writeInNextPass(connection);
        }
        connections.proceedWithClosing(connection);
    }

    private void afterDelivery(PlayerLink recipient, boolean urgent) {
        Connection connection = recipient.connection();
        if (connection != null && urgent) {
            loop.writeSoon(connection);
        } else if (connection != null) {
            loop.writeAtNextTick(connection);
        }
        readers.afterDelivery(recipient);
    }
}
