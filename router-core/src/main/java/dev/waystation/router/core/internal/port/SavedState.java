package dev.waystation.router.core.internal.port;

/**
 * The records in which one router hands its sessions to the next. Each starts with a byte for its type, and refers only
 * to records before it. A change to any of them needs a new {@link #VERSION}, and a reader for the old one.
 */
public final class SavedState {
    public static final int VERSION = 1;

    /** The next network id to give out. It comes last. */
    public static final int END = 0;

    /** A player who holds a seat. The pieces of its backlog follow. */
    public static final int PLAYER = 1;

    /** A piece that is the player's own. */
    public static final int BYTES = 2;

    /** A shared body. They are numbered from 0. */
    public static final int BODY = 3;

    /** A piece that is a shared body: its number, and how much of its start is left out. */
    public static final int SHARE = 4;

    public static final int SESSION = 5;

    private SavedState() {}
}
