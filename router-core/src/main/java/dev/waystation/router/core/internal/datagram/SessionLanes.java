package dev.waystation.router.core.internal.datagram;

import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.lane.ValueLog;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The last values of one session, and its members' lanes. It exists from the first use of the lane to the session's end. */
final class SessionLanes {
    private static final long MAX_BYTES = 8 << 20;

    /** All sessions' values together may take one part in this many of the memory. */
    private static final int MEMORY_PARTS = 4;

    /** A member may hold this much even when that part is spent, so that a few sessions cannot stop the rest. */
    private static final int ASSURED_BYTES = 8 * 1024;

    /** What a value takes besides its bytes. */
    private static final int OBJECT_BYTES = 96;

    final RouterSession session;
    final ValueLog log = new ValueLog();

    // Its places in the queues of the Lanes, which alone writes these.
    boolean awaitsFlush;
    boolean awaitsTick;

    private final LaneContext context;
    private final MemoryBudget memory;
    private final Map<Player, MemberLane> byPlayer = new LinkedHashMap<>();
    private MemberLane[] lanes = {};
    private boolean membersChanged = true;
    private long heldBytes;

    SessionLanes(LaneContext context, MemoryBudget memory, RouterSession session) {
        this.context = context;
        this.memory = memory;
        this.session = session;
    }

    void noteChangeOfMembers() {
        membersChanged = true;
    }

    MemberLane laneOf(Player member) {
        followMembers();
        return Objects.requireNonNull(byPlayer.get(member));
    }

    boolean hasEnded() {
        return lanes.length == 0;
    }

    /** Sends each member what it can take, and returns whether anything still waits. */
    boolean write() {
        followMembers();
        boolean waits = false;
        for (MemberLane lane : lanes) {
            waits |= lane.write();
        }
        return waits;
    }

    /** Whether this is newer than what its slot holds. */
    static boolean isNews(MemberLane sender, ValueReader arrival) {
        LaneValue held = arrival.slot() < sender.values.length ? sender.values[arrival.slot()] : null;
        return arrival.number() > (held == null ? 0 : held.number());
    }

    /** Keeps a value in place of the one before it. Returns false if there is no memory for it. */
    boolean store(MemberLane sender, ValueReader arrival) {
        followMembers();
        int slot = arrival.slot();
        int slots = slot < sender.values.length ? sender.values.length : Math.min(LaneValue.SLOTS, 2 * slot + 1);
        LaneValue value = slot < sender.values.length ? sender.values[slot] : null;
        int room = value == null ? 0 : value.array().length;
        int growth = (value == null ? OBJECT_BYTES : 0)
                + (arrival.isForgotten() ? -room : Math.max(0, arrival.size() - room))
                + Integer.BYTES * (slots - sender.values.length);
        if (growth > 0 && !hasRoom(sender, growth)) {
            return false;
        }
        charge(sender, growth);
        if (value == null) {
            value = new LaneValue(sender.player.id, slot);
            sender.values = slots > sender.values.length ? Arrays.copyOf(sender.values, slots) : sender.values;
            sender.values[slot] = value;
        }
        if (arrival.isForgotten()) {
            value.forget(arrival.number());
            log.remove(value);
        } else {
            value.set(arrival.number(), arrival.peer(), arrival.array(), arrival.offset(), arrival.size());
            log.append(value, ++context.serial, context.loop.now());
        }
        return true;
    }

    private boolean hasRoom(MemberLane sender, int bytes) {
        boolean withinShare =
                heldBytes + bytes <= MAX_BYTES && context.heldBytes + bytes <= memory.pool.budget() / MEMORY_PARTS;
        return memory.fits(bytes) && (withinShare || sender.heldBytes + bytes <= ASSURED_BYTES);
    }

    private void charge(MemberLane sender, long bytes) {
        sender.heldBytes += bytes;
        heldBytes += bytes;
        context.heldBytes += bytes;
        session.links.memory.charge(bytes);
    }

    private void followMembers() {
        if (!membersChanged) {
            return;
        }
        membersChanged = false;
        for (MemberLane lane : lanes) {
            if (!lane.isCurrent()) {
                remove(lane);
            }
        }
        for (Player member : session.members()) {
            if (session.equals(member.session()) && !byPlayer.containsKey(member)) {
                byPlayer.put(member, new MemberLane(context, this, member, context.serial));
            }
        }
        lanes = byPlayer.values().toArray(MemberLane[]::new);
    }

    private void remove(MemberLane lane) {
        byPlayer.remove(lane.player);
        lane.setUdp(null);
        for (LaneValue value : lane.values) {
            if (value != null) {
                value.forget(0); // A writer may still have it waiting.
                log.remove(value);
            }
        }
        charge(lane, -lane.heldBytes);
    }
}
