package dev.waystation.router.client.internal.session;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Estimates a session's clock from the router's pulses. A pulse left the router before it arrived here, and after the pulse
 * that it echoes left here, so each bounds the offset between the two clocks from both sides. The estimate is midway
 * between the best bounds of the latest pulses, which come from the quickest trip in each direction. Times are nanoseconds.
 */
public final class SessionClock {
    private record Sample(long at, long least, long most) {}

    private static final int SAMPLES = 12;

    /** An old bound is loosened as if the clocks drifted by one part in this many. */
    private static final int DRIFT = 4000;

    /** A pulse that beats the best bound by this much suggests that a clock or the route has changed. */
    private static final long SURPRISE = MILLISECONDS.toNanos(3);

    /** One that beats it by this much shows that, and makes the earlier ones worthless. */
    private static final long JUMP = MILLISECONDS.toNanos(15);

    /** An error up to this is made up by running a tenth faster or slower. */
    private static final long MAX_SLEWED = MILLISECONDS.toNanos(100);

    @GuardedBy("this")
    private final Deque<Sample> samples = new ArrayDeque<>();

    /** What a pulse's clock would say when the session began. */
    private int originMicros;

    private int probesLeft;
    private long offset;
    private boolean shown;
    private long shownTime;
    private long shownAt;

    public synchronized boolean isStarted() {
        return !samples.isEmpty();
    }

    /** The session's time when the router's pulses said this has just arrived, with about this round trip. */
    public synchronized void start(long timeMicros, int pulseClock, long roundTrip, long now) {
        originMicros = pulseClock - (int) timeMicros;
        long least = MICROSECONDS.toNanos(timeMicros) - now;
        samples.clear();
        samples.add(new Sample(now, least, least + roundTrip));
        // That round trip may have spanned a stall. A clock that starts behind steps forward, but one that is ahead has
        // to crawl.
        offset = least + Math.min(roundTrip / 2, MAX_SLEWED);
        probesLeft = SAMPLES;
    }

    /** Returns whether it wants another pulse at once. */
    public synchronized boolean onPulse(int pulseClock, long roundTrip, long now) {
        if (samples.isEmpty()) {
            return false;
        }
        // The clock in a pulse wraps after 71 minutes, so it is taken as the nearest time to the one expected.
        long expected = NANOSECONDS.toMicros(now + offset);
        long least = MICROSECONDS.toNanos(expected + (pulseClock - originMicros - (int) expected)) - now;
        Sample sample = new Sample(now, least, least + roundTrip);
        Sample best = bestBounds(now);
        long gain = Math.max(sample.least - best.least, best.most - sample.most);
        boolean contradicts = sample.least > best.most || sample.most < best.least;
        boolean jumped = contradicts || (probesLeft == 0 && gain > JUMP);
        probesLeft = jumped || (probesLeft == 0 && gain > SURPRISE) ? SAMPLES : Math.max(0, probesLeft - 1);
        if (jumped) {
            samples.clear();
        } else if (samples.size() == SAMPLES) {
            samples.remove();
        }
        samples.add(sample);
        best = bestBounds(now);
        offset = best.least + (best.most - best.least) / 2;
        return probesLeft > 0;
    }

    /** Never less than before. Far behind, it steps forward; far ahead, it crawls until the session has caught up. */
    public synchronized long time(long now) {
        long time = Math.max(0, now + offset);
        if (shown) {
            long elapsed = Math.max(0, now - shownAt);
            long error = time - (shownTime + elapsed);
            long slowest = error < -MAX_SLEWED ? elapsed / 10 : elapsed - elapsed / 10;
            long fastest = error > MAX_SLEWED ? elapsed + error : elapsed + elapsed / 10;
            time = shownTime + Math.max(slowest, Math.min(fastest, elapsed + error));
        }
        shown = true;
        shownTime = time;
        shownAt = now;
        return time;
    }

    @GuardedBy("this")
    private Sample bestBounds(long now) {
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (Sample sample : samples) {
            long drift = Math.abs(now - sample.at) / DRIFT;
            least = Math.max(least, sample.least - drift);
            most = Math.min(most, sample.most + drift);
        }
        return new Sample(now, least, most);
    }
}
