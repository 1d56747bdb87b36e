package dev.waystation.protocol.internal.recovery;

import java.util.Comparator;

/** One step in the common order of a session that outlives its router: a {@link GameMessage} or an {@link Event}. */
public interface LogEntry {
    /**
     * A message that a successor puts back into the order shares the number of its sender's next entry, and so positions
     * break ties.
     */
    Comparator<LogEntry> ORDER = (one, other) -> one.number() != other.number()
            ? Long.compare(one.number(), other.number())
            : Integer.signum(one.position() - other.position());

    /** Rises through all epochs of a session. */
    long number();

    /** The member whose frame caused it, or 0. */
    int sender();

    /** Where that frame ends in its sender's stream. These are the low 32 bits, which wrap. */
    int position();

    /** About how much it holds besides its fixed fields. */
    long contentBytes();

    /** The count that is nearest to a known one and has these low 32 bits. */
    static long widen(int low, long near) {
        int ahead = low - (int) near;
        return near + ahead;
    }
}
