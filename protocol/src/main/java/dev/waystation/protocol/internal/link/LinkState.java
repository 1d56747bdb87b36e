package dev.waystation.protocol.internal.link;

import static dev.waystation.protocol.internal.wire.LittleEndian.putU32;
import static dev.waystation.protocol.internal.wire.LittleEndian.u32;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.wire.FramingException;

/**
 * One end of a link with {@linkplain Feature#HEARTBEATS heartbeats}: what it has taken, what it may send, and whether the
 * other end is still there. The ends tell each other in PULSE frames. A <em>position</em> counts the bytes of all other
 * frames in one direction, across every socket that the link has had.
 *
 * <p>Positions and limits only grow. A peer that says otherwise gets a {@link FramingException}. A caller that does gets an
 * {@link IllegalStateException}, with assertions off too, since frames would be lost or taken twice. Not thread-safe.
 */
public final class LinkState {
    public static final int PULSE_BYTES = FrameHeader.BYTES + 24;

    /** What either end may send before it has had a pulse. */
    public static final int FIRST_CREDIT = 16 * 1024;

    /** The most credit that either end uses, which bounds what it has sent and must keep. */
    public static final int MAX_WINDOW = 4 << 20;

    public static final int DEFAULT_TIMEOUT_MILLIS = 10_000;
    public static final int MIN_TIMEOUT_MILLIS = 200;

    private static final int BEATS_PER_TIMEOUT = 10;
    private static final int BEATS_PER_PULSE = 2;

    /** An acknowledgement is worth a packet of its own after this much, and a place in another after the second. */
    private static final int ACK_ALONE_BYTES = 64 * 1024;

    private static final int ACK_ALONG_BYTES = 2 * 1024;

    private static final int FLAG_ANSWER = 0x1;
    private static final int FLAG_ECHO = 0x2;
    private static final int FLAG_LAST = 0x4;

    private static final int TAKEN_AT = 0;
    private static final int WINDOW_AT = 8;
    private static final int CLOCK_AT = 12;
    private static final int ECHO_AT = 16;
    private static final int TIMEOUT_AT = 20;

    private final int maxUnacknowledged;
    private int timeoutMillis = DEFAULT_TIMEOUT_MILLIS;

    private long taken;
    private int room;
    private int creditStep;
    private long toldTaken;
    private long toldLimit = FIRST_CREDIT;
    private long inheritedLimit;

    private long acknowledged;
    private long sendLimit;
    private long askedAt;

    private boolean pulseDue = true;
    private int nextFlags = FLAG_ANSWER;

    // Beats are counted, not timed, so that a pause of this process is not taken for the other end's silence.
    private int beatsUnheard;
    private int beatsUnspoken;

    private int peerClockAhead;
    private int roundTripMicros = -1;

    /**
     * Makes an end that has taken and sent nothing.
     *
     * @param window the most credit that it gives
     * @param maxUnacknowledged the most credit that it uses
     */
    public LinkState(int window, int maxUnacknowledged) {
        assert window > 0 && maxUnacknowledged > 0 : window + " and " + maxUnacknowledged;
        this.room = window;
        this.creditStep = creditStep(window);
        this.maxUnacknowledged = maxUnacknowledged;
        this.sendLimit = Math.min(FIRST_CREDIT, maxUnacknowledged);
    }

    /** How much new credit is worth a pulse of its own. */
    public static int creditStep(int window) {
        return Math.max(1, window / 4);
    }

    /** Whether this pulse is the last on its socket: a client is not coming back, or a router is restarting. */
    public static boolean isLast(FrameHeader pulse) {
        return (pulse.flags() & FLAG_LAST) != 0;
    }

    public static int timeoutMillisIn(byte[] payload, int at) {
        return Math.max(MIN_TIMEOUT_MILLIS, u32(payload, at + TIMEOUT_AT));
    }

    /** Goes on from where an end in another process stopped, whose last credit is unknown. */
    public void startAt(long taken, long acknowledged) {
        assert this.taken == 0 && this.acknowledged == 0 : "this end has been used";
        this.taken = taken;
        this.toldLimit = taken;
        this.inheritedLimit = taken + MAX_WINDOW;
        this.acknowledged = acknowledged;
        this.sendLimit = acknowledged;
    }

    /** Starts afresh on a new socket, with a pulse. */
    public void reconnected() {
        pulseDue = true;
        nextFlags = FLAG_ANSWER;
        beatsUnheard = 0;
        askedAt = 0;
    }

    public void setTimeoutMillis(int millis) {
        timeoutMillis = millis;
    }

    public long timeoutNanos() {
        return MILLISECONDS.toNanos(timeoutMillis);
    }

    /** How often to {@link #beat}. */
    public long beatNanos() {
        return timeoutNanos() / BEATS_PER_TIMEOUT;
    }

    /** Returns false once the other end has been silent for the timeout. */
    public boolean beat() {
        pulseDue |= ++beatsUnspoken >= BEATS_PER_PULSE;
        return ++beatsUnheard < BEATS_PER_TIMEOUT;
    }

    /** Any byte is a sign of life: a pulse can be stuck behind a large frame for a long time. */
    public void heard() {
        beatsUnheard = 0;
    }

    public long taken() {
        return taken;
    }

    /** Every frame before this position has been dealt with. */
    public void took(long position) {
        if (position < taken) {
            throw new IllegalStateException("the position " + position + " is before " + taken + ", which was taken");
        }
        taken = position;
    }

    /** How much more this end can take now. Credit that was given stays given. */
    public void setRoom(int bytes) {
        if (bytes < 0) {
            throw new IllegalStateException("a room of " + bytes + " bytes would be read as 2 GiB or more");
        }
        room = bytes;
    }

    /** As {@link #setRoom}, for an end whose whole window changes, and with it how much is worth a pulse. */
    public void setWindow(int bytes) {
        setRoom(bytes);
        creditStep = creditStep(bytes);
    }

    /** The position before which the other end may start a frame, by the credit that it has or is about to get. */
    public long creditLimit() {
        return Math.max(toldLimit, taken + room);
    }

    /** After {@link #startAt}, for a process that has been told the last credit. */
    public void inheritCredit(long limit) {
        toldLimit = limit;
        inheritedLimit = limit;
    }

    /** The position before which the other end may have started a frame. */
    public long inheritableCredit() {
        return Math.max(toldLimit, inheritedLimit);
    }

    /** Whether the other end had credit for a frame that starts here. A frame that may start may be of any size. */
    public boolean allowedFrameAt(long position) {
        return position < toldLimit || position < inheritedLimit;
    }

    /** The position before which the other end has taken everything. */
    public long acknowledged() {
        return acknowledged;
    }

    /** A frame may start only before this position. */
    public long sendLimit() {
        return sendLimit;
    }

    /** Asks for a pulse now, once for each position, since the other end may be saving up its acknowledgement. */
    public void askAfter(long sent) {
        if (sent > acknowledged && sent != askedAt) {
            askedAt = sent;
            nextFlags |= FLAG_ANSWER;
            pulseDue = true;
        }
    }

    /** Asks for a pulse now, to measure the round trip. */
    public void probe() {
        nextFlags |= FLAG_ANSWER;
        pulseDue = true;
    }

    /** Whether this pulse has measured the {@linkplain #roundTripNanos round trip}. */
    public static boolean hasEcho(FrameHeader pulse) {
        return (pulse.flags() & FLAG_ECHO) != 0;
    }

    /** The sender's clock in a pulse's payload: microseconds, which wrap. */
    public static int clockIn(byte[] payload, int at) {
        return u32(payload, at + CLOCK_AT);
    }

    /** Makes the next pulse the {@linkplain #isLast last}. */
    public void signOff() {
        nextFlags |= FLAG_LAST;
        pulseDue = true;
    }

    public boolean owesPulse(boolean writingAnyway) {
        return pulseDue
                || taken - toldTaken >= (writingAnyway ? ACK_ALONG_BYTES : ACK_ALONE_BYTES)
                || taken + room - toldLimit >= creditStep;
    }

    /** Writes a pulse at the header's place, where there must be room for {@link #PULSE_BYTES}. */
    public void writePulse(FrameHeader frame, long now) {
        frame.init(FrameType.PULSE, PULSE_BYTES - FrameHeader.BYTES).flags(nextFlags);
        byte[] bytes = frame.array();
        int at = frame.offset() + FrameHeader.BYTES;
        putU32(bytes, at + TAKEN_AT, (int) taken);
        putU32(bytes, at + TAKEN_AT + Integer.BYTES, (int) (taken >>> 32));
        putU32(bytes, at + WINDOW_AT, room);
        putU32(bytes, at + CLOCK_AT, micros(now));
        putU32(bytes, at + ECHO_AT, micros(now) + peerClockAhead);
        putU32(bytes, at + TIMEOUT_AT, timeoutMillis);

        toldTaken = taken;
        toldLimit = Math.max(toldLimit, taken + room);
        nextFlags &= FLAG_ECHO;
        pulseDue = false;
        beatsUnspoken = 0;
    }

    /**
     * Takes in a pulse whose payload starts at {@code at}.
     *
     * @param sent the position up to which this end has sent
     */
    public void readPulse(FrameHeader pulse, byte[] payload, int at, long sent, long now) throws FramingException {
        if (pulse.frameSize() != PULSE_BYTES || pulse.isCompressed()) {
            throw new FramingException("a PULSE is a plain frame of " + PULSE_BYTES + " bytes");
        }
        acknowledge(
                Integer.toUnsignedLong(u32(payload, at + TAKEN_AT))
                        | (long) u32(payload, at + TAKEN_AT + Integer.BYTES) << 32,
                sent);
        long window = Integer.toUnsignedLong(u32(payload, at + WINDOW_AT));
        sendLimit = Math.max(sendLimit, acknowledged + Math.min(window, maxUnacknowledged));

        peerClockAhead = u32(payload, at + CLOCK_AT) - micros(now);
        nextFlags |= FLAG_ECHO;
        if ((pulse.flags() & FLAG_ECHO) != 0) {
            roundTripMicros = Math.max(0, micros(now) - u32(payload, at + ECHO_AT));
        }
        pulseDue |= (pulse.flags() & FLAG_ANSWER) != 0;
    }

    public void acknowledge(long position, long sent) throws FramingException {
        if (position < acknowledged || position > sent) {
            throw new FramingException("the count " + Long.toUnsignedString(position)
                    + " lies outside the log, which runs from " + acknowledged + " to " + sent);
        }
        acknowledged = position;
    }

    /** The latest round trip, or a negative number before the first. */
    public long roundTripNanos() {
        return 1000L * roundTripMicros;
    }

    /** A time as pulses carry it. */
    public static int micros(long nanos) {
        return (int) NANOSECONDS.toMicros(nanos);
    }
}
