package dev.waystation.protocol.internal.lane;

import static java.util.concurrent.TimeUnit.SECONDS;

/** The token bucket of one end's packets. Lasting loss lowers its rate, and it recovers when the loss ends. */
public final class SendRate {
    private static final double MAX_BYTES_PER_SECOND = 1 << 20;
    private static final double MIN_BYTES_PER_SECOND = 16 * 1024;
    private static final double BURST_SECONDS = 0.1;

    /** A poor radio link loses less than this at any rate, and sending less would not help it. */
    private static final double CONGESTED_LOSS = 0.2;

    private static final double DECREASE = 0.7;
    private static final double INCREASE = 1.5;
    private static final long SECOND = SECONDS.toNanos(1);

    public final LossMeter meter = new LossMeter();

    private double bytesPerSecond = MAX_BYTES_PER_SECOND;
    private double tokens = MAX_BYTES_PER_SECOND * BURST_SECONDS;
    private long filledAt;
    private long adjustedAt;
    private long spent;

    public SendRate(long now) {
        filledAt = now;
        adjustedAt = now;
    }

    public boolean hasRoom(long now) {
        tokens = Math.min(bytesPerSecond * BURST_SECONDS, tokens + bytesPerSecond * (now - filledAt) / SECOND);
        filledAt = now;
        return tokens > 0;
    }

    public void spend(int bytes) {
        tokens -= bytes;
        spent += bytes;
    }

    /** Takes in what the other end says that it has received. */
    public void report(Probe probe, long now) {
        meter.report(probe.highest(), probe.received());
        if (now - adjustedAt >= SECOND) {
            double used = Math.min(bytesPerSecond, (double) spent * SECOND / (now - adjustedAt));
            double wanted = meter.loss() > CONGESTED_LOSS ? used * DECREASE : bytesPerSecond * INCREASE;
            bytesPerSecond = Math.max(MIN_BYTES_PER_SECOND, Math.min(MAX_BYTES_PER_SECOND, wanted));
            adjustedAt = now;
            spent = 0;
        }
    }
}
