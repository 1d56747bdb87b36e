package dev.waystation.it.support;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Keeps a load to a rate. Time that was lost is not made up for, so there are no bursts. */
public final class Pace {
    private final double nanosPerUnit;
    private long due = System.nanoTime();

    private Pace(double nanosPerUnit) {
        this.nanosPerUnit = nanosPerUnit;
    }

    public static Pace perSecond(long units) {
        return new Pace(1e9 / units);
    }

    public static Pace every(Duration period) {
        return new Pace((double) period.toNanos());
    }

    /** Blocks until the time for this many more units is over. */
    public void spend(int units) {
        due = Math.max(due + (long) (units * nanosPerUnit), System.nanoTime());
        for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
