package dev.waystation.router.core.internal.limit;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;

/** The limits as they are now. Only one that is {@linkplain Limit#isFixedAtStart fixed} may be copied out and kept. */
public final class LimitsInForce {
    /** What the data path needs is worked out once for each change. */
    private record Current(Limits limits, RateLimit control, RateLimit inflate, MinimumRate minimum) {
        Current(Limits limits) {
            this(
                    limits.check(),
                    new RateLimit(limits.get(Limit.CONTROL_RATE)),
                    new RateLimit(limits.get(Limit.INFLATE_RATE)),
                    new MinimumRate(limits));
        }
    }

    private Current current;

    /** Throws IllegalArgumentException if the limits do not fit each other. */
    public LimitsInForce(Limits limits) {
        current = new Current(limits);
    }

    /** Takes all but the fixed ones, and returns the outcome. If they do not fit those, it throws and nothing changes. */
    public Limits change(Limits wanted) {
        Limits next = wanted;
        for (Limit limit : Limit.values()) {
            next = limit.isFixedAtStart() ? next.with(limit, get(limit)) : next;
        }
        current = new Current(next);
        return next;
    }

    public long get(Limit limit) {
        return current.limits().get(limit);
    }

    public RateLimit controlRate() {
        return current.control();
    }

    public RateLimit inflateRate() {
        return current.inflate();
    }

    public MinimumRate minimumRate() {
        return current.minimum();
    }
}
