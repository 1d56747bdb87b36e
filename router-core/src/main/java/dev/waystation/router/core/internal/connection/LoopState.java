package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the core is doing now, and what it has put off. A connection is in each collection at most once. */
public final class LoopState {
    /** One delivery is one unit of work, and so is moving this many bytes. */
    public static final int BYTES_PER_WORK = 256;

    /** Monotonic nanoseconds, as of the call that is being served. */
    public long now;

    /** Whose frame is being handled, and so who is held back if it fills a backlog. */
    public @Nullable
    Connection sender;

    /** The work done in the sender's current turn. */
    public int work;

    public final Queue<Connection> writes = new ArrayDeque<>();
    public final Queue<Connection> nextWrites = new ArrayDeque<>();

    /** Sessions whose members have sent something in this pass. */
    public final Queue<RouterSession> busySessions = new ArrayDeque<>();

    /** Connections that go on after a pause. */
    public final Queue<Connection> turns = new ArrayDeque<>();

    /** Closed players, whose sessions are told only between frames so that every member sees the same order. */
    public final Queue<Player> departures = new ArrayDeque<>();

    /** Players who have gone away, which is told at the same moments. */
    public final Queue<Player> absences = new ArrayDeque<>();

    /** Connections that wait for some time to come. */
    public final Set<Connection> timed = new LinkedHashSet<>();

    public void writeSoon(Connection connection) {
        if (!connection.awaitingWrite) {
            connection.awaitingWrite = true;
            writes.add(connection);
        }
    }

    void writeInNextPass(Connection connection) {
        connection.awaitingWrite = true;
        nextWrites.add(connection);
    }

    public void readSoon(RouterSession session, Connection member, Supplier<ByteBuffer> read) {
        if (member.pendingRead == null) {
            member.pendingRead = read;
            if (session.addUnread(member)) {
                busySessions.add(session);
            }
        }
    }

    public void giveTurn(Connection connection) {
        if (!connection.awaitingTurn && connection.isServed()) {
            connection.awaitingTurn = true;
            turns.add(connection);
        }
    }

    boolean hasPassed(long time) {
        return now - time >= 0;
    }
}
