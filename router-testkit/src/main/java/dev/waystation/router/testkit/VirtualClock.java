package dev.waystation.router.testkit;

import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Virtual time: a clock that jumps from one alarm to the next. Alarms that are due together ring in the order set.
 *
 * <p>Heartbeats never stop, so they run in the <em>background</em>, and so does every alarm that they set in turn. The
 * network is quiet when nothing else is pending.
 */
final class VirtualClock {
    /** Far enough off never to come, and small enough that a few of them add up without overflow. */
    static final long NEVER = Long.MAX_VALUE / 8;

    private final NavigableSet<Alarm> pending = new TreeSet<>(
            Comparator.<Alarm>comparingLong(alarm -> alarm.time).thenComparingLong(alarm -> alarm.sequence));
    private long now;
    private long sequence;
    private int pendingNews;
    private int pendingLoops;
    private boolean inBackground;

    /** Throws {@link IllegalArgumentException} for a negative duration, and takes a huge one as {@link #NEVER}. */
    static long nanos(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("the " + what + " is " + duration + "; it cannot be negative");
        }
        return Math.min(TimeUnit.NANOSECONDS.convert(duration), NEVER);
    }

    long now() {
        return now;
    }

    Alarm alarm(Runnable action) {
        return new Alarm(action, false);
    }

    /** An alarm that its action will set again and again, and that so does not count against {@link #isQuiet}. */
    Alarm loopAlarm(Runnable action) {
        return new Alarm(action, true);
    }

    void after(long nanos, Runnable action) {
        alarm(action).ringBy(now + nanos, false);
    }

    /** Whether nothing but heartbeats will ever happen. */
    boolean isEmpty() {
        return isQuiet() && pendingLoops == 0;
    }

    boolean isQuiet() {
        return pendingNews == 0;
    }

    boolean isInBackground() {
        return inBackground;
    }

    /**
     * Rings alarms until the condition holds or none is due by the deadline, and returns whether it holds. An action may
     * call this too, and the clock can then pass the outer deadline.
     */
    boolean runUntil(BooleanSupplier condition, long deadline) {
        while (!condition.getAsBoolean()) {
            if (pending.isEmpty() || pending.first().time > deadline) {
                return false;
            }
            Alarm alarm = pending.first();
            alarm.cancel();
            now = alarm.time;
            boolean outer = inBackground;
            inBackground = alarm.background;
            try {
                alarm.action.run();
            } finally {
                inBackground = outer;
            }
        }
        return true;
    }

    /** Like {@link #runUntil}, but the time passes even if nothing happens in it. */
    boolean runAtMost(long nanos, BooleanSupplier condition) {
        long deadline = now + nanos;
        if (runUntil(condition, deadline)) {
            return true;
        }
        now = Math.max(now, deadline);
        return condition.getAsBoolean();
    }

    /** An action that is set for one time at most. */
    final class Alarm {
        private final Runnable action;
        private final boolean loop;
        private long time = NEVER;
        private long sequence;
        private boolean set;
        private boolean background;

        private Alarm(Runnable action, boolean loop) {
            this.action = action;
            this.loop = loop;
        }

        void ringSoon() {
            ringBy(now);
        }

        /** Sets it for that time, unless it will ring earlier anyway. */
        void ringBy(long latest) {
            ringBy(latest, inBackground && !loop);
        }

        /** It stays in the background only if everyone who has set it was. */
        void ringBy(long latest, boolean inBackground) {
            long due = Math.max(now, latest);
            if (due >= NEVER) {
                return;
            }
            boolean stillBackground = inBackground && (!set || background);
            if (set && due >= time) {
                count(-1);
            } else {
                cancel();
                time = due;
                sequence = VirtualClock.this.sequence++;
                set = true;
                pending.add(this);
            }
            background = stillBackground;
            count(1);
        }

        void cancel() {
            if (set) {
                set = false;
                pending.remove(this);
                count(-1);
            }
        }

        private void count(int change) {
            if (loop) {
                pendingLoops += change;
            } else if (!background) {
                pendingNews += change;
            }
        }
    }
}
