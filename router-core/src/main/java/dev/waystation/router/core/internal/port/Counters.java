package dev.waystation.router.core.internal.port;

import dev.waystation.router.core.Counter;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** The values of the counters. Like the rest of the core, they belong to one thread. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a number for every message.
public final class Counters {
    private final long[] values = new long[Counter.values().length];

    public void increment(Counter counter) {
        values[counter.ordinal()]++;
    }

    public void add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
    }

    public void set(Counter counter, long value) {
        values[counter.ordinal()] = value;
    }

    public Map<Counter, Long> snapshot() {
        Map<Counter, Long> snapshot = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            snapshot.put(counter, values[counter.ordinal()]);
        }
        return Collections.unmodifiableMap(snapshot);
    }
}
