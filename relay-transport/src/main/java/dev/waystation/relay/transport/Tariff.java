package dev.waystation.relay.transport;

/** How much a player may send, and what each message counts for. Both ends count alike. */
final class Tariff {
    private static final int MIN_COST = 4096;
    private static final int MIN_GAME_COST = 256;
    private static final int REPORT_COST_PER_BYTE = 8;

    private Tariff() {}

    /** What a well-behaved link may send. */
    static Allowance linkAllowance(long now) {
        return new Allowance(1 << 20, 4 << 20, now);
    }

    /** What the hub puts up with: more, because the network bunches messages. */
    static Allowance hubAllowance(long now) {
        return new Allowance(2 << 20, 16 << 20, now);
    }

    /** A report costs more than its size, because the hub sends it on to everyone. */
    static double cost(int bytes, boolean report) {
        return Math.max(MIN_COST, report ? (double) bytes * REPORT_COST_PER_BYTE : bytes);
    }

    static double gameCost(int bytes) {
        return Math.max(MIN_GAME_COST, bytes);
    }
}
