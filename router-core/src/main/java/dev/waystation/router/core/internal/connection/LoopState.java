package dev.waystation.router.core.internal.connection;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.router.core.internal.port.CloseCause;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the core is doing now, and what it has put off. A link or a connection is in each queue at most once. */
public final class LoopState {
    /** How often to tick. Every timeout is this precise. */
    public static final long TICK_NANOS = MILLISECONDS.toNanos(20);

    /** One delivery is one unit of work, and so is moving this many bytes. */
    public static final int BYTES_PER_WORK = 256;

    /** A player whose link was closed for good. */
    public record Departure(PlayerLink link, CloseCause cause) {}

    /** Links that wait for some time to come. */
    public final Set<PlayerLink> timed = new LinkedHashSet<>();

    // Sessions are told of these only between frames, so that every member sees the same order.
    public final Queue<Departure> departures = new ArrayDeque<>();
    public final Queue<PlayerLink> absences = new ArrayDeque<>();

    private final Queue<Runnable> afterOperation = new ArrayDeque<>();
    private final Queue<Connection> writes = new ArrayDeque<>();
    private final Queue<Connection> nextWrites = new ArrayDeque<>();
    private final Queue<Connection> lateWrites = new ArrayDeque<>();
    private final Queue<Connection> turns = new ArrayDeque<>();
    private final Queue<LinkGroup> unread = new ArrayDeque<>();

    private long now;
    private long clockOffset;
    private int work;
    private @Nullable PlayerLink sender;
    private @Nullable PlayerLink subject;

    /** Monotonic nanoseconds, as of the call that is being served. */
    public long now() {
        return now;
    }

    /** The time that pulses tell and sessions count from. Unlike {@link #now}, it runs on through a restart. */
    public long clock() {
        return now + clockOffset;
    }

    public void setClock(long nanos) {
        clockOffset = nanos - now;
    }

    /** Each call of the core starts with this. */
    public void beginCall(long now) {
        this.now = now;
        sender = null;
        subject = null;
    }

    public boolean hasPassed(long time) {
        return now - time >= 0;
    }

    /** Whose session cannot be trusted any more, if something fails now. */
    public @Nullable PlayerLink subject() {
        return subject;
    }

    public void attendTo(PlayerLink link) {
        subject = link;
    }

    /** Whose frame is being handled, and so who is held back if it goes to a reader that lags. */
    public @Nullable PlayerLink sender() {
        return sender;
    }

    public void setSender(@Nullable PlayerLink link) {
        sender = link;
    }

    /** The work done in the sender's current turn. */
    public int work() {
        return work;
    }

    public void addWork(int units) {
        work += units;
    }

    public void resetWork() {
        work = 0;
    }

    public void noteAbsence(PlayerLink link) {
        absences.add(link);
    }

    public boolean hasNews() {
        return !departures.isEmpty() || !absences.isEmpty() || !afterOperation.isEmpty();
    }

    /** Puts a task off until the request or the departures in hand have had all their effects, and no longer. */
    public void afterOperation(Runnable task) {
        afterOperation.add(task);
    }

    public void endOperation() {
        while (!afterOperation.isEmpty()) {
            afterOperation.remove().run();
        }
    }

    public void writeSoon(Connection connection) {
        if (!connection.awaitsWrite) {
            connection.awaitsWrite = true;
            writes.add(connection);
        }
    }

    /** For a socket that would take more, once the others have been served. */
    public void writeInNextPass(Connection connection) {
        if (!connection.awaitsWrite) {
            connection.awaitsWrite = true;
            nextWrites.add(connection);
        }
    }

    /** For what can wait until more has gathered. */
    public void writeAtNextTick(Connection connection) {
        if (!connection.awaitsLateWrite) {
            connection.awaitsLateWrite = true;
            lateWrites.add(connection);
        }
    }

    public @Nullable Connection nextWrite() {
        Connection connection = writes.poll();
        if (connection != null) {
            connection.awaitsWrite = false;
        }
        return connection;
    }

    /** Lets a link go on after a pause. */
    public void giveTurn(PlayerLink link) {
        Connection connection = link.connection();
        if (connection != null && !connection.awaitsTurn && connection.isServed()) {
            connection.awaitsTurn = true;
            turns.add(connection);
        }
    }

    public int turnCount() {
        return turns.size();
    }

    public Connection nextTurn() {
        Connection connection = turns.remove();
        connection.awaitsTurn = false;
        return connection;
    }

    /** Puts a read off until the flush comes to the connection's session. */
    public void readSoon(Connection connection, IntFunction<ByteBuffer> read) {
        if (connection.pendingRead == null) {
            connection.pendingRead = read;
            LinkGroup group = connection.link().group();
            if (group.addUnread(connection)) {
                unread.add(group);
            }
        }
    }

    /** Makes the reads that one session has put off. Returns false if there are none. */
    public boolean readNextGroup(BiConsumer<Connection, IntFunction<ByteBuffer>> reader) {
        LinkGroup group = unread.peek();
        if (group == null) {
            return false;
        }
        for (Connection connection; (connection = group.takeUnread()) != null; ) {
            IntFunction<ByteBuffer> read = Objects.requireNonNull(connection.pendingRead);
            connection.pendingRead = null;
            reader.accept(connection, read);
        }
        unread.remove();
        return true;
    }

    /** Returns whether another pass has something to do. */
    public boolean endPass() {
        while (!nextWrites.isEmpty()) {
            writes.add(nextWrites.remove());
        }
        return !turns.isEmpty() || !writes.isEmpty() || hasNews();
    }

    public boolean needsTicks() {
        return !timed.isEmpty() || !lateWrites.isEmpty();
    }

    public void startLateWrites() {
        for (Connection connection; (connection = lateWrites.poll()) != null; ) {
            connection.awaitsLateWrite = false;
            writeSoon(connection);
        }
    }
}
