package dev.waystation.router.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.link.LinkState;
import java.util.Locale;

/** One setting of {@link Limits}. */
public enum Limit {
    MEMORY(Unit.BYTES, 64 << 10, 1L << 40, "Memory for backlogs, half-read frames, LZ4 histories and shared maps"),
    MAX_PAYLOAD(Unit.BYTES, 2048, Protocol.MAX_PAYLOAD_BYTES, "The largest message"),
    BACKLOG(Unit.BYTES, 4096, 1L << 40, "Unsent bytes for one client, at which those sending to it are held back"),
    MIN_DRAIN_RATE(Unit.BYTES_PER_SECOND, 1, 1L << 40, "How fast a client with a full backlog must read to stay"),
    STALL_TIMEOUT(Unit.MILLISECONDS, 1, 86_400_000, "How far behind that rate such a client may fall"),
    CONNECTIONS(Unit.COUNT, 1, Protocol.MAX_NETWORK_ID, "Connections in total"),
    CONNECTIONS_PER_ADDRESS(
            Unit.COUNT, 1, Protocol.MAX_NETWORK_ID, "Connections from one IPv4 address or IPv6 /64, loopback aside"),
    SESSIONS(Unit.COUNT, 1, Protocol.MAX_NETWORK_ID, "Sessions in total"),
    SESSION_MEMBERS(Unit.COUNT, 1, Protocol.MAX_NETWORK_ID, "Members of one session, however many seats it has"),
    MAX_GRACE(Unit.MILLISECONDS, 0, 86_400_000, "The longest that a session may keep the seat of a member who is away"),
    WRONG_GUESSES(
            Unit.COUNT, 1, 1_000_000, "Wrong invite codes, passwords or access keys from one address in a minute"),
    HELLO_TIMEOUT(Unit.MILLISECONDS, 1, 86_400_000, "Time from connecting to a valid HELLO"),
    HELLO_PAYLOAD(Unit.BYTES, 128, Protocol.MAX_PAYLOAD_BYTES, "The largest payload before HELLO"),
    CONTROL_RATE(Unit.PER_SECOND, 1, 1_000_000_000, "Requests of one client, game messages aside"),
    INFLATE_RATE(Unit.BYTES_PER_SECOND, 1024, 1L << 40, "Decompression for one client"),
    HEARTBEAT_TIMEOUT(
            Unit.MILLISECONDS, LinkState.MIN_TIMEOUT_MILLIS, 86_400_000, "Silence that ends a link with heartbeats"),
    KEEPALIVE(Unit.MILLISECONDS, 4_000, 43_200_000, "Time to give up on a machine that no longer answers TCP"),
    LINGER(Unit.MILLISECONDS, 1, 86_400_000, "Time for a closing connection to take its last bytes"),
    DISCOVERY_RATE(Unit.PER_SECOND, 1, 100_000, "Discovery replies"),
    MEMBER_MESSAGE_RATE(Unit.PER_SECOND, 0, 1_000_000_000, "Game messages of one member; 0 is no limit"),
    MEMBER_BYTE_RATE(Unit.BYTES_PER_SECOND, 0, 1L << 40, "The bytes of those messages; 0 is no limit"),
    SESSION_MESSAGE_RATE(Unit.PER_SECOND, 0, 1_000_000_000, "Game messages of one session; 0 is no limit"),
    SESSION_BYTE_RATE(Unit.BYTES_PER_SECOND, 0, 1L << 40, "The bytes of a session's messages; 0 is no limit"),
    STORE_BYTES(Unit.BYTES, 0, 1L << 30, "The values in one session's shared maps"),
    STORE_ENTRIES(Unit.COUNT, 0, 1 << 20, "The entries in one session's shared maps");

    /** What the number of a limit means. */
    public enum Unit {
        BYTES,
        BYTES_PER_SECOND,
        COUNT,
        MILLISECONDS,
        PER_SECOND
    }

    private final Unit unit;
    private final long min;
    private final long max;
    private final String description;

    Limit(Unit unit, long min, long max, String description) {
        this.unit = unit;
        this.min = min;
        this.max = max;
        this.description = description;
    }

    /** The name on the command line and in messages, such as {@code hello-timeout}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Unit unit() {
        return unit;
    }

    public String description() {
        return description;
    }

    /** Whether a running router cannot change it, because its memory, its sockets or its clients were set up for it. */
    public boolean isFixedAtStart() {
        return switch (this) {
            case MEMORY, MAX_PAYLOAD, BACKLOG, HEARTBEAT_TIMEOUT, KEEPALIVE, DISCOVERY_RATE -> true;
            default -> false;
        };
    }

    /** A value of this limit in words, such as {@code 64 MiB}. */
    public String format(long value) {
        return switch (unit) {
            case BYTES -> bytes(value);
            case BYTES_PER_SECOND -> bytes(value) + "/s";
            case COUNT -> Long.toString(value);
            case MILLISECONDS -> value % 1000 == 0 ? value / 1000 + " s" : value + " ms";
            case PER_SECOND -> value + "/s";
        };
    }

    void check(long value) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(
                    "%s is %s; use %s to %s".formatted(key(), format(value), format(min), format(max)));
        }
    }

    private static String bytes(long value) {
        String[] units = {"B", "KiB", "MiB", "GiB", "TiB"};
        int power = value == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(value) / 10, units.length - 1);
        return (value >> (10 * power)) + " " + units[power];
    }
}
