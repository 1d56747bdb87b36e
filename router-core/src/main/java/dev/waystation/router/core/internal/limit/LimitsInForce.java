package dev.waystation.router.core.internal.limit;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;

/** The limits as they are now. Only one that is {@linkplain Limit#isFixedAtStart fixed} may be copied out and kept. */
public final class LimitsInForce {
    /** The rates of game messages, for one member or for one session. */
    public record MessageRates(RateLimit messages, RateLimit bytes) {
        MessageRates(long messages, long bytes) {
            this(new RateLimit(messages), new RateLimit(bytes));
        }

        public boolean isOn() {
            return messages.perSecond() > 0 || bytes.perSecond() > 0;
        }
    }

    /** What the data path needs is worked out once for each change. */
    private record Current(
            Limits limits,
            RateLimit control,
            RateLimit inflate,
            MinimumRate minimum,
            MessageRates member,
            MessageRates session) {
        Current(Limits limits) {
            this(
                    limits.check(),
                    new RateLimit(limits.get(Limit.CONTROL_RATE)),
                    new RateLimit(limits.get(Limit.INFLATE_RATE)),
                    new MinimumRate(limits),
                    new MessageRates(limits.get(Limit.MEMBER_MESSAGE_RATE), limits.get(Limit.MEMBER_BYTE_RATE)),
                    new MessageRates(limits.get(Limit.SESSION_MESSAGE_RATE), limits.get(Limit.SESSION_BYTE_RATE)));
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

    public MessageRates memberRates() {
        return current.member();
    }

    public MessageRates sessionRates() {
        return current.session();
    }

    public MinimumRate minimumRate() {
        return current.minimum();
    }
}
