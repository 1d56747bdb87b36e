package dev.waystation.relay.transport.internal.wire;

/** How much a player may send, and what each message counts for. Both ends count alike. */
public final class MessageCosts {
    private static final int MIN_COST = 4096;
    private static final int MIN_GAME_COST = 256;
    private static final int REPORT_COST_PER_BYTE = 8;

    private MessageCosts() {}

    /** What a well-behaved link may send. */
    public static TokenBucket linkAllowance(long now) {
        return new TokenBucket(1 << 20, 4 << 20, now);
    }

    /** What the hub puts up with: more, because the network bunches messages. */
    public static TokenBucket hubAllowance(long now) {
        return new TokenBucket(2 << 20, 16 << 20, now);
    }

    /** A report costs more than its size, because the hub sends it on to everyone. */
    public static double cost(int bytes, boolean report) {
        return Math.max(MIN_COST, report ? (double) bytes * REPORT_COST_PER_BYTE : bytes);
    }

    public static double gameCost(int bytes) {
        return Math.max(MIN_GAME_COST, bytes);
    }
}
