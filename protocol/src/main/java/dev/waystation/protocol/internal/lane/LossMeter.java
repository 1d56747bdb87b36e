package dev.waystation.protocol.internal.lane;

/** The share of packets that are lost in one direction, from running totals. It looks back about 200 packets or 5 s. */
public final class LossMeter {
    private static final double PACKETS_REMEMBERED = 200;
    private static final double KEPT_PER_REPORT = 0.96;

    private long lastSent;
    private long lastReceived;
    private double sent;
    private double received;

    /** A report that was overtaken is ignored. */
    public void report(long totalSent, long totalReceived) {
        if (totalSent > lastSent && totalReceived >= lastReceived) {
            long news = totalSent - lastSent;
            double kept = Math.min(KEPT_PER_REPORT, PACKETS_REMEMBERED / (PACKETS_REMEMBERED + news));
            sent = sent * kept + news;
            received = received * kept + (totalReceived - lastReceived);
            lastSent = totalSent;
            lastReceived = totalReceived;
        }
    }

    /** Forgets what was lost up to these totals, as during an outage. */
    public void restartAt(long totalSent, long totalReceived) {
        lastSent = totalSent;
        lastReceived = totalReceived;
        sent = 0;
        received = 0;
    }

    /** From 0 to 1. */
    public double loss() {
        return sent == 0 ? 0 : Math.max(0, 1 - received / sent);
    }
}
