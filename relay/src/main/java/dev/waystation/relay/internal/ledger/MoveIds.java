package dev.waystation.relay.internal.ledger;

/**
 * The ids of moves. Each holds its number in its world's chain, so that a save which is ahead of the ledger can be told from
 * one that is behind, whatever the transport and the storage. The rest is random, so that two copies of a save differ.
 */
public final class MoveIds {
    public static final long MAX_NUMBER = (1L << 24) - 1;

    private static final int NUMBER_SHIFT = 40;
    private static final long RANDOM_BITS = 0xFF_FFFF_FF00L;

    /** The low byte of a numbered id. It is even, and every id that 0.1.0 made is odd. */
    private static final byte NUMBERED = 0x5A;

    private MoveIds() {}

    public static long of(long number, long random) {
        return (Math.min(number, MAX_NUMBER) << NUMBER_SHIFT) | (random & RANDOM_BITS) | NUMBERED;
    }

    /** The move's number, from 1; or 0 for no move, and for one that has no number. */
    public static long number(long id) {
        return (byte) id == NUMBERED ? id >>> NUMBER_SHIFT : 0;
    }
}
