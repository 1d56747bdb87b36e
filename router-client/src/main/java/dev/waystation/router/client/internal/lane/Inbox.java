package dev.waystation.router.client.internal.lane;

import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.internal.api.EventQueue;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The newest value in each slot of each member. A slot is its own event, so it waits for a poll at most once. Guarded by its link. */
final class Inbox<L> {
    /** Twice what a router keeps for one session. Values beyond it are dropped. */
    private static final long MAX_BYTES = 16 << 20;

    private static final int SLOT_BYTES = 96;

    private final Object link;
    private final EventQueue<L> events;
    private final Lane.Recipient<L> recipient;
    private final Map<Integer, Map<Integer, Slot>> byMember = new HashMap<>();
    private long heldBytes;

    /** The run of the router that numbers the values which come now. */
    private int run;

    Inbox(Object link, EventQueue<L> events, Lane.Recipient<L> recipient) {
        this.link = link;
        this.events = events;
        this.recipient = recipient;
    }

    void setRun(int run) {
        this.run = run;
    }

    /** A packet can overtake its sender's arrival, or trail its departure. A value that is dropped for the first is settled. */
    void take(ValueReader value) {
        while (value.next()) {
            Member sender = recipient.member(value.peer());
            if (sender != null && !value.isForgotten()) {
                take(sender, value);
            }
        }
    }

    void forgetMember(int id) {
        Map<Integer, Slot> slots = byMember.remove(id);
        if (slots != null) {
            slots.values().forEach(slot -> heldBytes -= SLOT_BYTES + slot.value.array().length);
        }
    }

    private void take(Member sender, ValueReader value) {
        Map<Integer, Slot> slots = byMember.computeIfAbsent(sender.id(), id -> new HashMap<>());
        Slot slot = slots.get(value.slot());
        int growth = slot == null ? SLOT_BYTES + value.size() : Math.max(0, value.size() - slot.value.array().length);
        if (heldBytes + growth > MAX_BYTES
                || (slot != null && slot.run == run && value.number() <= slot.value.number())) {
            return;
        }
        heldBytes += growth;
        if (slot == null) {
            slot = new Slot(sender, new LaneValue(sender.id(), value.slot()));
            slots.put(value.slot(), slot);
        }
        // A restarted router has been sent every last value again, and cannot know which are news.
        boolean repeated = slot.run != run && slot.value.hasKey() && slot.holds(value);
        slot.run = run;
        slot.value.set(value.number(), 0, value.array(), value.offset(), value.size());
        if (!repeated && !slot.queued) {
            slot.queued = true;
            events.post(slot);
        }
    }

    private final class Slot implements EventQueue.Event<L> {
        final Member sender;
        final LaneValue value;
        int run;
        boolean queued;

        Slot(Member sender, LaneValue value) {
            this.sender = sender;
            this.value = value;
        }

        boolean holds(ValueReader other) {
            return !value.isForgotten()
                    && ByteBuffer.wrap(value.array(), 0, value.size())
                            .equals(ByteBuffer.wrap(other.array(), other.offset(), other.size()));
        }

        @Override
        public void deliver(L listener) {
            EventQueue.Event<L> message;
            synchronized (link) {
                queued = false;
                message = recipient.eventFor(sender, value.array(), value.size());
            }
            message.deliver(listener);
        }
    }
}
