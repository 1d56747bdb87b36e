package dev.waystation.router.core;

import static dev.waystation.router.core.Limit.BACKLOG;
import static dev.waystation.router.core.Limit.CONNECTIONS;
import static dev.waystation.router.core.Limit.MAX_PAYLOAD;
import static dev.waystation.router.core.Limit.MEMORY;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/**
 * The limits of a router. Immutable. Unless they are set, the largest payload, the backlog and the number of connections
 * follow from the memory, so that one setting sizes a router.
 */
public final class Limits {
    private static final long KIB = 1024;
    private static final long MIB = 1024 * KIB;

    /** The least memory for each connection, which is what a client may send before it is given credit. */
    private static final long RESERVE_BYTES = 16 * KIB;

    private static final Limits DEFAULTS = new Limits(Map.of());

    private final Map<Limit, Long> chosen;

    private Limits(Map<Limit, Long> chosen) {
        this.chosen = chosen;
    }

    public static Limits defaults() {
        return DEFAULTS;
    }

    /**
     * A copy with one limit set, in that limit's {@linkplain Limit#unit unit}.
     *
     * @throws IllegalArgumentException if the value is outside the limit's range
     */
    public Limits with(Limit limit, long value) {
        limit.check(value);
        Map<Limit, Long> changed = new EnumMap<>(Limit.class);
        changed.putAll(chosen);
        changed.put(limit, value);
        return new Limits(changed);
    }

    /**
     * A copy with a limit set that is a time, to the millisecond.
     *
     * @throws IllegalArgumentException if the limit is no time, or the value is outside its range
     */
    public Limits with(Limit limit, Duration time) {
        if (limit.unit() != Limit.Unit.MILLISECONDS) {
            throw new IllegalArgumentException(limit.key() + " is not a time; give it a number");
        }
        return with(limit, MILLISECONDS.convert(time));
    }

    /** The value in force, whether it was set or is the default. */
    public long get(Limit limit) {
        Long value = chosen.get(limit);
        return value != null ? value : defaultOf(limit);
    }

    public boolean isSet(Limit limit) {
        return chosen.containsKey(limit);
    }

    /**
     * Checks that the limits fit each other, as a router does when it starts.
     *
     * @throws IllegalArgumentException with a message that names the limits at odds, and the remedy
     */
    public Limits check() {
        requireAtLeast(BACKLOG, 2 * largestFrame(), "two of the largest messages", MAX_PAYLOAD);
        Limit toLower = get(BACKLOG) > 2 * largestFrame() ? BACKLOG : MAX_PAYLOAD;
        requireAtLeast(MEMORY, get(BACKLOG) + largestFrame(), "one full backlog and one more message", toLower);
        requireAtLeast(MEMORY, get(CONNECTIONS) * RESERVE_BYTES, "16 KiB for each connection", CONNECTIONS);
        return this;
    }

    private long defaultOf(Limit limit) {
        return switch (limit) {
            case MEMORY -> 256 * MIB;
            case MAX_PAYLOAD -> Math.min(Protocol.MAX_PAYLOAD_BYTES, get(MEMORY) * 3 / 10);
            case BACKLOG -> Math.max(2 * largestFrame(), get(MEMORY) / 4);
            case MIN_DRAIN_RATE -> 64 * KIB;
            case STALL_TIMEOUT -> 5_000;
            case CONNECTIONS -> Math.min(Protocol.MAX_NETWORK_ID, get(MEMORY) / RESERVE_BYTES);
            case CONNECTIONS_PER_ADDRESS -> 256;
            case SESSIONS -> 16_384;
            case SESSION_MEMBERS -> 1024;
            case MAX_GRACE -> 300_000;
            case WRONG_GUESSES -> 20;
            case HELLO_TIMEOUT -> 10_000;
            // The largest control request, which the protocol answers with an error even before HELLO.
            case HELLO_PAYLOAD -> Integer.BYTES + Protocol.MAX_REASON_BYTES;
            case CONTROL_RATE -> 500;
            case INFLATE_RATE -> 128 * MIB;
            case HEARTBEAT_TIMEOUT -> LinkState.DEFAULT_TIMEOUT_MILLIS;
            case KEEPALIVE -> 60_000;
            case LINGER -> 30_000;
            case DISCOVERY_RATE -> 400;
            case STORE_BYTES -> Math.min(4 * MIB, get(MEMORY) / 32);
            case STORE_ENTRIES -> 16_384;
            case MEMBER_MESSAGE_RATE, MEMBER_BYTE_RATE, SESSION_MESSAGE_RATE, SESSION_BYTE_RATE -> 0;
        };
    }

    private long largestFrame() {
        return FrameHeader.maxFrameSize((int) get(MAX_PAYLOAD));
    }

    private void requireAtLeast(Limit limit, long needed, String purpose, Limit other) {
        if (get(limit) < needed) {
            long unit = needed > MIB ? MIB : KIB;
            throw new IllegalArgumentException("%s (%s) cannot hold %s; raise it to %s, or lower %s (%s)"
                    .formatted(
                            limit.key(),
                            limit.format(get(limit)),
                            purpose,
                            limit.format((needed + unit - 1) / unit * unit),
                            other.key(),
                            other.format(get(other))));
        }
    }
}
