package dev.waystation.benchmarks.relay;

import dev.waystation.relay.Ghost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * What one watcher measures: for every tick of every burner, the time from when that tick was due until the ghost shows it or
 * a later one. So a tick that ran late, or whose report was replaced on the way, counts for all the time that it cost.
 */
final class Delays {
    private final long tickNanos;
    private final long fromNanos;
    private final long untilNanos;
    private final Map<String, Long> lastStamps = new HashMap<>();
    private final LongStream.Builder nanos = LongStream.builder();
    private final LongStream.Builder shownNanos = LongStream.builder();

    /** Counts the ticks that are due between these two times. */
    Delays(long tickNanos, long fromNanos, long untilNanos) {
        this.tickNanos = tickNanos;
        this.fromNanos = fromNanos;
        this.untilNanos = untilNanos;
    }

    void see(List<Ghost> ghosts, long nowNanos) {
        for (Ghost ghost : ghosts) {
            if (ghost.craft().extra().size() > 0) {
                long stamp = Fleet.stampOf(ghost.craft());
                Long last = lastStamps.put(ghost.owner(), stamp);
                for (long due = stamp; last != null && due > last; due -= tickNanos) {
                    if (due >= fromNanos && due < untilNanos) {
                        nanos.add(nowNanos - due);
                        if (due == stamp) {
                            shownNanos.add(nowNanos - due);
                        }
                    }
                }
            }
        }
    }

    /** Once only. */
    LongStream nanos() {
        return nanos.build();
    }

    /** Of the ticks that were shown themselves, rather than by a later one. Once only. */
    LongStream shownNanos() {
        return shownNanos.build();
    }
}
