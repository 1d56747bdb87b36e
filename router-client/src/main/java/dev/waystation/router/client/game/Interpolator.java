package dev.waystation.router.client.game;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns values that arrive unevenly into smooth movement, by showing each a little late. The delay follows how late values
 * arrive, so it is short on a good link. Times are those of the session's clock. Use one for each thing that moves. Not
 * thread-safe.
 *
 * <pre>{@code
 * Interpolator<Point> ship = new Interpolator<>((a, b, t) -> a.plus(b.minus(a).times(t)));
 * ship.add(move.time(), move.position(), session.time()); // in onMessage
 * ship.sample(session.time()).ifPresent(this::draw);      // in each frame
 * }</pre>
 *
 * @param <T> the type of the values
 */
public final class Interpolator<T> {
    /** Mixes two values. */
    @FunctionalInterface
    public interface Blend<T> {
        /** The fraction is 0 at {@code from} and 1 at {@code to}. It is over 1 when extrapolating. */
        T between(T from, T to, double fraction);
    }

    private record Stamped<T>(long time, T value) {}

    private static final int MAX_VALUES = 256;
    private static final long MAX_DELAY_NANOS = SECONDS.toNanos(1);

    /** A longer gap between stamps means that the sender had nothing to say, and is no measure of the link. */
    private static final long MAX_INTERVAL_NANOS = MILLISECONDS.toNanos(500);

    private static final double SAMPLES_REMEMBERED = 16;
    private static final double DEVIATIONS = 3;

    /** While the delay changes, movement is at most this much faster or slower. */
    private static final double MAX_SLEW = 0.1;

    private final Blend<T> blend;
    private final long maxExtrapolationNanos;
    private final List<Stamped<T>> values = new ArrayList<>();

    // Of how old the newest value was when the next one came: the delay that would just have been enough.
    private double meanAge = Double.NaN;
    private double deviation;

    private double delay = Double.NaN;
    private long sampledAt;

    /** One that extrapolates for up to 100 ms. */
    public Interpolator(Blend<T> blend) {
        this(blend, Duration.ofMillis(100));
    }

    /**
     * One that carries a movement on for up to this long when values run out. If still none comes, it returns to the last value
     * in the same time, since the sender has probably stopped there.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public Interpolator(Blend<T> blend, Duration maxExtrapolation) {
        if (maxExtrapolation.isNegative()) {
            throw new IllegalArgumentException("the extrapolation is " + maxExtrapolation + "; it cannot be negative");
        }
        this.blend = blend;
        this.maxExtrapolationNanos = Durations.nanos(maxExtrapolation);
    }

    /**
     * Adds a value. One that is no newer than the last is ignored, and so is one that is stamped over a second ahead.
     *
     * @param stamp when it was true, as its sender read the clock
     * @param now when it arrived
     */
    public void add(Duration stamp, T value, Duration now) {
        if (stamp.isNegative() || stamp.compareTo(now.plusNanos(MAX_DELAY_NANOS)) > 0) {
            return;
        }
        long time = stamp.toNanos();
        if (!values.isEmpty()) {
            Stamped<T> last = values.get(values.size() - 1);
            if (time <= last.time()) {
                return;
            } else if (time - last.time() <= MAX_INTERVAL_NANOS) {
                measure(now.toNanos() - last.time());
            } else {
                // It stood still until just before this value, and did not creep there through the whole pause.
                values.add(new Stamped<>(time - MILLISECONDS.toNanos(50), last.value()));
            }
        }
        values.add(new Stamped<>(time, value));
        values.subList(0, Math.max(0, values.size() - MAX_VALUES)).clear();
    }

    /** The value to show now, which is the one for {@link #delay} ago. Empty before the first. */
    public Optional<T> sample(Duration now) {
        long nanos = now.toNanos();
        double wanted = Math.max(0, Math.min((double) MAX_DELAY_NANOS, meanAge + DEVIATIONS * deviation));
        double step = MAX_SLEW * Math.max(0, nanos - sampledAt);
        delay = Double.isNaN(delay) ? wanted : Math.max(delay - step, Math.min(delay + step, wanted));
        sampledAt = nanos;
        return at(now.minus(delay()));
    }

    /** The value for a moment, such as the one that another player saw. It remembers the last 256 values. */
    public Optional<T> at(Duration moment) {
        long time = moment.toNanos();
        if (values.size() < 2 || time <= values.get(0).time()) {
            return values.stream().findFirst().map(Stamped::value);
        }
        int next = values.size() - 1;
        while (values.get(next - 1).time() >= time) {
            next--;
        }
        Stamped<T> from = values.get(next - 1);
        Stamped<T> to = values.get(next);
        long past = time - to.time();
        if (past > maxExtrapolationNanos) {
            past = Math.max(0, maxExtrapolationNanos - (past - maxExtrapolationNanos));
        }
        return Optional.of(
                past == 0
                        ? to.value()
                        : blend.between(from.value(), to.value(), 1 + (double) past / (to.time() - from.time())));
    }

    /** How far the last {@link #sample} was behind the clock: a second at most. */
    public Duration delay() {
        return Duration.ofNanos(Double.isNaN(delay) ? 0 : (long) delay);
    }

    private void measure(long age) {
        double bounded = (double) Math.min(age, MAX_DELAY_NANOS);
        if (Double.isNaN(meanAge)) {
            meanAge = bounded;
        }
        deviation += (Math.abs(bounded - meanAge) - deviation) / SAMPLES_REMEMBERED;
        meanAge += (bounded - meanAge) / SAMPLES_REMEMBERED;
    }
}
