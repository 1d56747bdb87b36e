package dev.waystation.router.core.internal.datagram;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lane.ValueBatch;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.session.Player;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;

/** What all the lanes of one router share. The buffers serve one call at a time. */
final class LaneContext {
    final LoopState loop;
    final FlowControl flow;
    final Counters counters;
    final RandomGenerator random;
    final int maxPayload;
    final ValueBatch batch = new ValueBatch(ValueBatch.MAX_BYTES);
    final ValueReader unpacker = new ValueReader();
    final byte[] packet = new byte[PacketCipher.MAX_PACKET_BYTES];
    final FrameHeader message = new FrameHeader().wrap(new byte[FrameHeader.BYTES + LaneValue.MAX_BYTES], 0);

    /** The members that have been offered UDP, by the ids of their lanes. */
    final Map<Long, MemberLane> byLaneId = new HashMap<>();

    /** The serial of the newest value in any session. */
    long serial;

    /** What the values of all sessions take. */
    long heldBytes;

    private int run;

    LaneContext(LoopState loop, FlowControl flow, Counters counters, RandomGenerator random, int maxPayload) {
        this.loop = loop;
        this.flow = flow;
        this.counters = counters;
        this.random = random;
        this.maxPayload = maxPayload;
    }

    /** Queues one of the lane's frames. Serials start again in each run of a router, so the frame names the run. */
    void send(Player recipient, FrameHeader frame) {
        while (run == 0) {
            run = random.nextInt();
        }
        flow.deliver(recipient.link(), frame.sender(run).target(recipient.id).array(), 0, frame.frameSize());
    }
}
