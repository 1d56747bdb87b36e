package dev.waystation.router.core.internal;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the core is doing now, and what it has put off. A connection is in each collection at most once. */
final class Agenda {
    /** One delivery is one unit of work, and so is moving this many bytes. */
    static final int BYTES_PER_WORK = 256;

    /** Monotonic nanoseconds, as of the call that is being served. */
    long now;

    /** Whose frame is being handled, and so who is held back if it fills a backlog. */
    @Nullable
    Connection sender;

    /** The work done in the sender's current turn. */
    int work;

    final Queue<Connection> writes = new ArrayDeque<>();
    final Queue<Connection> nextWrites = new ArrayDeque<>();

    /** Sessions whose members have sent something in this pass. */
    final Queue<Session> busySessions = new ArrayDeque<>();

    /** Connections that go on after a pause. */
    final Queue<Connection> turns = new ArrayDeque<>();

    /** Closed players, whose sessions are told only between frames so that every member sees the same order. */
    final Queue<Player> departures = new ArrayDeque<>();

    /** Players who have gone away, which is told at the same moments. */
    final Queue<Player> absences = new ArrayDeque<>();

    /** Connections that wait for some time to come. */
    final Set<Connection> timed = new LinkedHashSet<>();

    void writeSoon(Connection connection) {
        if (!connection.awaitingWrite) {
            connection.awaitingWrite = true;
            writes.add(connection);
        }
    }

    void writeInNextPass(Connection connection) {
        connection.awaitingWrite = true;
        nextWrites.add(connection);
    }

    void readSoon(Session session, Connection member, Supplier<ByteBuffer> read) {
        if (member.pendingRead == null) {
            member.pendingRead = read;
            if (session.addUnread(member)) {
                busySessions.add(session);
            }
        }
    }

    void giveTurn(Connection connection) {
        if (!connection.awaitingTurn && connection.isServed()) {
            connection.awaitingTurn = true;
            turns.add(connection);
        }
    }

    boolean hasPassed(long time) {
        return now - time >= 0;
    }
}
