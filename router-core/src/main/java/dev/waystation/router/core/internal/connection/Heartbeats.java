package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.session.Player;
import java.util.ArrayDeque;
import java.util.Queue;

/** Keeps the lines beating, acts on their pulses, and notices those that fall silent. */
public final class Heartbeats implements HeartbeatFilter.Handler {
    /** What a sender that is held back may leave waiting here, besides one message. It allows 10 MB/s at 100 ms. */
    private static final int WINDOW_BYTES = 1 << 20;

    private final LoopState agenda;
    private final Connections connections;
    private final Reservations seats;
    private final int window;
    private final int maxUnacknowledged;
    private final int timeoutMillis;

    /** All beat at the same pace, so the next one to beat is always first. */
    private final Queue<PlayerLink> lines = new ArrayDeque<>();

    public Heartbeats(LimitsInForce limits, LoopState agenda, Connections connections, Reservations seats) {
        this.agenda = agenda;
        this.connections = connections;
        this.seats = seats;
        long backlog = limits.get(Limit.BACKLOG);
        this.window = (int) Math.min(WINDOW_BYTES, backlog / 4);
        // With one more frame this is still within the backlog, so a client that never acknowledges is seen as not
        // reading.
        this.maxUnacknowledged = (int) Math.min(LinkState.MAX_WINDOW, backlog / 2);
        this.timeoutMillis = (int) limits.get(Limit.HEARTBEAT_TIMEOUT);
    }

    /** Starts the counts of a player's connection at 0, from the next frame in each direction. */
    public PlayerLink open(Player player) {
        PlayerLink line = new PlayerLink(player, new LinkState(window, maxUnacknowledged));
        line.lifeline.setTimeoutMillis(timeoutMillis);
        player.connection.backlog.moveEndTo(0);
        player.connection.attach(line);
        schedule(line);
        return line;
    }

    @Override
    public void onPulse(Connection connection, PlayerLink line, FrameHeader pulse) throws FramingException {
        Backlog backlog = connection.backlog;
        line.lifeline.readPulse(pulse, pulse.array(), pulse.offset() + FrameHeader.BYTES, backlog.sent(), agenda.now);
        if (line.keepsSent) {
            backlog.release(line.lifeline.acknowledged());
        }
        if (LinkState.isLast(pulse)) {
            line.signedOff = true;
            seats.giveUp(line.player);
        }
        agenda.writeSoon(connection);
    }

    /** Negative if there are no lines. */
    public long nanosUntilBeat(long now) {
        PlayerLink next = lines.peek();
        return next == null ? -1 : Math.max(RouterCore.TICK_NANOS, next.nextBeatAt - now);
    }

    public void beat() {
        for (PlayerLink line; (line = lines.peek()) != null && agenda.hasPassed(line.nextBeatAt); ) {
            lines.remove();
            Connection connection = line.player.connection;
            if (line.equals(connection.line)) {
                beat(connection, line.lifeline);
                schedule(line);
            }
        }
    }

    private void beat(Connection connection, LinkState lifeline) {
        // A client that has ended its output can send no more pulses, although its last frames may still be waiting.
        if (lifeline.beat() || (connection.isServed() && connection.inputEnd != null)) {
            if (lifeline.owesPulse(false)) {
                agenda.writeSoon(connection);
            }
        } else if (connection.isServed()) {
            String waited = Limit.HEARTBEAT_TIMEOUT.format(timeoutMillis);
            connections.close(connection, CloseCause.SILENT, "nothing came from this client for " + waited);
        } else if (connection.player != null) {
            // After a restart everybody is away. Only those who are slow to return are news.
            agenda.absences.add(connection.player);
        }
    }

    private void schedule(PlayerLink line) {
        line.nextBeatAt = agenda.now + line.lifeline.beatNanos();
        lines.add(line);
    }
}
