package dev.waystation.router.client.internal.lane;

import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.lane.ValueLog;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** This game's newest values, and the slot of each key. Guarded by its link. */
final class Outbox {
    private record Key(int target, int key) {}

    final ValueLog log = new ValueLog();

    /** A forgotten key keeps its slot until another needs it, so that its values stay in order if it is used again. */
    private final Map<Key, LaneValue> byKey = new LinkedHashMap<>();

    private final List<LaneValue> unreliable = new ArrayList<>();
    private int nextUnreliable;
    private long count;

    /**
     * The value under a key.
     *
     * @throws IllegalStateException if the key is new, and every slot is in use
     */
    LaneValue slotOf(int target, int key, IntPredicate isMember) {
        Key wanted = new Key(target, key);
        LaneValue value = byKey.get(wanted);
        if (value == null) {
            value = byKey.size() < LaneValue.KEY_SLOTS ? new LaneValue(0, byKey.size()) : reclaim(key, isMember);
            byKey.put(wanted, value);
        }
        return value;
    }

    /** The slot whose turn it is to take an unreliable message. */
    LaneValue nextUnreliable() {
        if (nextUnreliable == unreliable.size()) {
            unreliable.add(new LaneValue(0, LaneValue.KEY_SLOTS + nextUnreliable));
        }
        return unreliable.get(nextUnreliable);
    }

    void put(LaneValue slot, int target, byte[] payload, int size, long now) {
        slot.set(++count, target, payload, 0, size);
        log.append(slot, count, now);
        if (!slot.hasKey()) {
            nextUnreliable = (nextUnreliable + 1) % LaneValue.UNRELIABLE_SLOTS;
        }
    }

    /** Forgets the key for every recipient. */
    void forget(int key, long now) {
        byKey.forEach((each, value) -> {
            if (each.key() == key && !value.isForgotten()) {
                value.forget(++count);
                log.append(value, count, now);
            }
        });
    }

    private LaneValue reclaim(int key, IntPredicate isMember) {
        for (Iterator<LaneValue> values = byKey.values().iterator(); values.hasNext(); ) {
            LaneValue value = values.next();
            if (value.isForgotten() || (value.target() != LaneValue.EVERYONE && !isMember.test(value.target()))) {
                values.remove();
                return value;
            }
        }
        throw new IllegalStateException("key " + key + " would be one more than the " + LaneValue.KEY_SLOTS
                + " that a member can have; call forgetLatest for those that are no longer needed");
    }
}
