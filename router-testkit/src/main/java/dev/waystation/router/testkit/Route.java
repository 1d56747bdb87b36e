package dev.waystation.router.testkit;

import java.util.SplittableRandom;

/** The way from one machine to another: both their lines, or neither if they are the same machine. */
record Route(AccessLink from, AccessLink to, SplittableRandom random) {
    /** Even a perfect route takes time, so that two programs which answer each other cannot stop the clock. */
    private static final long LEAST_DELAY_NANOS = 10_000;

    /** Linux's least timeout before it sends a segment again. */
    private static final long RETRANSMIT_NANOS = 200_000_000;

    private static final int MAX_RETRANSMITS = 10;
    private static final long MAX_REORDERING_NANOS = 50_000_000;

    private static final int ETHERNET_SEGMENT_BYTES = 1460;
    private static final int LARGEST_SEGMENT_SHIFT = 16;

    static Route between(Machine from, Machine to, SplittableRandom random) {
        if (from.equals(to)) {
            AccessLink loopback = new AccessLink();
            loopback.bufferBytes = from.line.bufferBytes;
            return new Route(loopback, loopback, random);
        }
        return new Route(from.line, to.line, random);
    }

    Route reversed() {
        return new Route(to, from, random);
    }

    int bufferBytes() {
        return Math.min(from.bufferBytes, to.bufferBytes);
    }

    long silentUntil() {
        return from.blocked.contains(to) ? VirtualClock.NEVER : Math.max(from.silentUntil, to.silentUntil);
    }

    /** Where a line splits, every order of magnitude is as likely, so that cuts fall in headers and in bodies alike. */
    int nextSegmentBytes() {
        boolean limited =
                Math.min(from.bytesPerSecond, to.bytesPerSecond) < AccessLink.UNLIMITED || from.loss + to.loss > 0;
        int largest = limited ? ETHERNET_SEGMENT_BYTES : 1 << LARGEST_SEGMENT_SHIFT;
        if (!from.splits && !to.splits) {
            return largest;
        }
        return 1 + random.nextInt(Math.min(largest, 1 << random.nextInt(LARGEST_SEGMENT_SHIFT)));
    }

    /** Returns when a segment of this size has left. */
    long transmit(long now, int bytes) {
        return Math.max(from.up.reserve(now, bytes), to.down.reserve(now, bytes));
    }

    long nextDelayNanos() {
        return LEAST_DELAY_NANOS + delay(from) + delay(to);
    }

    /** How late a TCP segment is because it was lost: a timeout for each loss, which doubles each time. */
    long retransmissionNanos() {
        long timeout = RETRANSMIT_NANOS + 2 * (from.lagNanos + to.lagNanos);
        int losses = 0;
        while (losses < MAX_RETRANSMITS && loses()) {
            losses++;
        }
        return losses == 0 ? 0 : Math.min(timeout, VirtualClock.NEVER >> losses) * ((1L << losses) - 1);
    }

    long busyUntil() {
        return Math.max(from.up.busyUntil, to.down.busyUntil);
    }

    boolean loses() {
        return happens(from.loss) || happens(to.loss);
    }

    boolean duplicates() {
        return happens(from.duplication) || happens(to.duplication);
    }

    long reorderingNanos() {
        return happens(from.reordering) || happens(to.reordering) ? random.nextLong(MAX_REORDERING_NANOS) : 0;
    }

    private boolean happens(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    private long delay(AccessLink line) {
        return line.lagNanos + (line.jitterNanos == 0 ? 0 : random.nextLong(line.jitterNanos + 1));
    }
}
