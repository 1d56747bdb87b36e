package dev.waystation.router.core.internal.port;

/**
 * The records in which one router hands its sessions to the next. Each starts with a byte for its type, and refers only
 * to records before it. A new type needs a new {@link #VERSION}. The old ones never change, so one reader reads every version.
 */
public final class SavedState {
    public static final int VERSION = 2;

    /** The next network id to give out. It comes last. */
    public static final int END = 0;

    /** A player who holds a seat. The pieces of its backlog follow. */
    public static final int PLAYER = 1;

    /** A piece that is the player's own. */
    public static final int BYTES = 2;

    /** A shared chunk that is the same for every recipient. All chunks are numbered from 0. */
    public static final int BODY = 3;

    /** A piece that is one chunk: its number, and how much of its start is left out. Only version 1 writes it. */
    public static final int SHARE = 4;

    public static final int SESSION = 5;

    // From version 2 on.

    /** A shared chunk of frames, which get each recipient's id. */
    public static final int FRAMES = 6;

    /** A piece that is chunks in a row: how much of the first is left out, and ranges of their numbers. */
    public static final int SPAN = 7;

    /** The position up to which the last player has been given credit. */
    public static final int CREDIT = 8;

    /** The secrets of a seat that was lost, and what its holder is to be told. */
    public static final int LOSS = 9;

    /** The clock of the router's pulses, which the sessions' clocks follow. It comes first. */
    public static final int CLOCK = 10;

    /** The last session's rules, clock, accounts and roles. */
    public static final int DETAILS = 11;

    /** A part of the last session's shared maps. */
    public static final int ENTRIES = 12;

    /** The id that the last player has in a session which has moved to this router. */
    public static final int SESSION_ID = 13;

    /** What the last session needs in order to outlive its router. */
    public static final int JOURNAL = 14;

    private SavedState() {}
}
