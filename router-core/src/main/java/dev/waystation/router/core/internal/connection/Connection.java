package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.handshake.AccessKeyAuthenticator;
import dev.waystation.router.core.internal.limit.ConnectionLimiter;
import dev.waystation.router.core.internal.limit.RateLimit;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.memory.PagedDictionary;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.session.Player;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the core knows of one socket. To everyone else it is only a handle. */
public final class Connection {
    public enum State {
        SERVED,
        /** The socket is gone, and deliveries wait for the player to resume. */
        AWAY,
        /** Nothing more is handled or delivered; the backlog is still being sent. */
        CLOSING,
        /** All has been sent. Closing before the client does could reset the connection and destroy those last bytes. */
        AWAITING_END,
        CLOSED
    }

    final ClientTransport transport;
    public final InetSocketAddress address;
    public Backlog backlog;

    /** Bytes that have arrived and are not handled yet: half a frame, or more while the connection is paused. */
    public final PageChain input;

    public State state = State.SERVED;

    /** The address whose quota it counts against; null unless it was admitted. */
    public @Nullable
    InetAddress chargedTo;

    /** Why it will be closed, unless it comes for a seat that is held. */
    public ConnectionLimiter.@Nullable Denial denial;

    public AccessKeyAuthenticator.@Nullable Knock knock;

    /** The position after the last frame that was handled. */
    public long routed;

    // These three are for a client with heartbeats.
    public @Nullable
    PlayerLink line;

    public @Nullable
    HeartbeatFilter sieve;

    /** The pulse that is being sent. */
    @Nullable
    PageChain pulse;

    public @Nullable
    Reservation seat;

    /** For HELLO while there is no player, for the grace while away, and for the last bytes once closing. */
    public long deadline;

    public @Nullable
    Player player;

    /** Null for a client that sends no linked blocks. */
    public @Nullable
    PagedDictionary history;

    /** Why no more input will come. */
    public @Nullable
    CloseCause inputEnd;

    // The reasons for a pause.
    int holds;
    boolean slowed;
    public boolean awaitingTurn;
    private boolean reading = true;

    long controlUsedUntil;
    long inflateUsedUntil;

    /** Reads what waits in the socket, when the flush comes to this connection's session. */
    public @Nullable
    Supplier<ByteBuffer> pendingRead;

    public @Nullable
    Connection nextUnread;

    public boolean awaitingWrite;

    /** Whether the last write left a backlog; if so, reading has kept up with the minimum rate until the time below. */
    boolean behind;

    long outputStallsAt;

    /** The same for the arrival of a half-read frame. */
    public long inputStallsAt;

    private @Nullable List<Connection> heldSenders;

    Connection(ClientTransport transport, InetSocketAddress address, Backlog backlog, PageChain input, long now) {
        this.transport = transport;
        this.address = address;
        this.backlog = backlog;
        this.input = input;
        this.controlUsedUntil = RateLimit.unused(now);
        this.inflateUsedUntil = RateLimit.unused(now);
    }

    public boolean isServed() {
        return state == State.SERVED;
    }

    public boolean takesDeliveries() {
        return state == State.SERVED || state == State.AWAY;
    }

    boolean hasSocket() {
        return state != State.AWAY && state != State.CLOSED;
    }

    /** A client with heartbeats is held back by credit, since its pulses must still be read. */
    public boolean wantsInput() {
        return isServed() && (line == null ? !isPaused() : !awaitingTurn);
    }

    public void attach(PlayerLink line) {
        this.line = line;
        this.routed = line.lifeline.taken();
        this.pulse = input.newChain();
    }

    long unsentPulseBytes() {
        return pulse == null ? 0 : pulse.size();
    }

    boolean hasUnsent() {
        return backlog.hasUnsent() || unsentPulseBytes() > 0;
    }

    /** Closes the socket, and forgets the half frames that belong to it. */
    void closeSocket(State next) {
        if (hasSocket()) {
            transport.close();
        }
        state = next;
        input.clear();
        if (pulse != null) {
            pulse.clear();
        }
    }

    public boolean isPaused() {
        return holds > 0 || slowed || awaitingTurn;
    }

    /** Whether its next frame may be handled now. */
    public boolean isReady() {
        return isServed() && !isPaused();
    }

    /** Whether it stopped in the middle of a frame, and not because the router stopped reading. */
    boolean hasParkedFrame(LoopState agenda) {
        return isReady() && !input.isEmpty() && agenda.hasPassed(inputStallsAt);
    }

    /** A closing connection is read only to see its end. */
    public void updateReading() {
        boolean wanted = !isServed() || wantsInput();
        if (wanted != reading && inputEnd == null && hasSocket()) {
            reading = wanted;
            transport.setReading(wanted);
        }
    }

    void holdBack(Connection sender) {
        if (heldSenders == null) {
            heldSenders = new ArrayList<>();
        }
        heldSenders.add(sender);
        sender.holds++;
    }

    public void releaseSenders(LoopState agenda) {
        if (heldSenders != null) {
            for (Connection sender : heldSenders) {
                if (--sender.holds == 0) {
                    agenda.giveTurn(sender);
                }
            }
            heldSenders = null;
        }
    }

    public void dropHistory() {
        if (history != null) {
            history.release();
            history = null;
        }
    }

    long heldBytes() {
        return backlog.heldBytes() + input.heldBytes() + (history == null ? 0 : history.heldBytes());
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        String host = address.getHostString();
        String where = (host.indexOf(':') < 0 ? host : "[" + host + "]") + ":" + address.getPort();
        return player == null ? where : player + " at " + where;
    }
}
