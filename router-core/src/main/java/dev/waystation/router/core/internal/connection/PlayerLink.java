package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.limit.RateUsage;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.BacklogReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A player's two streams, which outlast any one socket: the backlog with its resume log, the positions and credit, the seat
 * that is held, and what the player owes to flow control. {@link Connections} makes every change of its state.
 */
public final class PlayerLink {
    /** Whose link it is, once the client has said HELLO. */
    public interface Owner {}

    /** A link has a socket, waits for one, or has ended. */
    sealed interface State permits Connection, Away, Ended {}

    /**
     * The socket is gone, and deliveries wait for the player to resume.
     *
     * @param overdueAt one heartbeat timeout after it went
     * @param wasHolding whether it had lately held a sender back, and so may go on doing that until it is overdue
     */
    public record Away(long since, long graceEndsAt, long overdueAt, boolean wasHolding) implements State {}

    enum Ended implements State {
        ENDED
    }

    public final Backlog backlog;
    public final Backpressure backpressure = new Backpressure();

    State state = Ended.ENDED;
    InetSocketAddress address;
    RateUsage usage;

    /** The address whose quota it counts against; null unless it was admitted. */
    @Nullable
    InetAddress chargedTo;

    @Nullable
    HeldSeat seat;

    private @Nullable Owner owner;
    private @Nullable Heartbeat heartbeat;
    private LinkGroup group;
    private int networkId;

    PlayerLink(InetSocketAddress address, LinkGroup group, BacklogReader reader, long now) {
        this.address = address;
        this.group = group;
        this.backlog = new Backlog(group.memory, reader);
        this.usage = new RateUsage(now);
        group.size++;
    }

    /** Null while it is away, and once it has ended. */
    public @Nullable Connection connection() {
        return state instanceof Connection connection ? connection : null;
    }

    public @Nullable Away away() {
        return state instanceof Away away ? away : null;
    }

    public boolean isServed() {
        return state instanceof Connection connection && connection.isServed();
    }

    public boolean takesDeliveries() {
        return state instanceof Connection connection ? connection.isServed() : state != Ended.ENDED;
    }

    public boolean hasEnded() {
        return state == Ended.ENDED;
    }

    /** Whether its frames must wait. */
    public boolean isPaused() {
        return backpressure.isPaused();
    }

    /** Where its latest socket came from. */
    public InetSocketAddress address() {
        return address;
    }

    public RateUsage usage() {
        return usage;
    }

    public @Nullable Owner owner() {
        return owner;
    }

    /** Null for a client without heartbeats, and for one that is closing. */
    public @Nullable Heartbeat heartbeat() {
        return heartbeat;
    }

    public @Nullable HeldSeat seat() {
        return seat;
    }

    public LinkGroup group() {
        return group;
    }

    /** From now on its memory is charged to that group, and it holds back nobody in the old one. */
    public void moveTo(LinkGroup next, LoopState loop) {
        group.noteChange();
        next.noteChange();
        if (!hasEnded()) {
            backpressure.releaseSenders(loop);
            backlog.chargeTo(next.memory);
            group.size--;
            next.size++;
            group = next;
        }
    }

    /** All the memory that closing it could free. */
    public long heldBytes() {
        return backlog.heldBytes() + (state instanceof Connection connection ? connection.heldBytes() : 0);
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        String host = address.getHostString();
        String where = (host.indexOf(':') < 0 ? host : "[" + host + "]") + ":" + address.getPort();
        return owner == null ? where : owner + " at " + where;
    }

    /** 0 until it has an owner. */
    int networkId() {
        return networkId;
    }

    public void setOwner(Owner owner, int networkId) {
        this.owner = owner;
        this.networkId = networkId;
        backlog.setRecipient(networkId);
    }

    void setHeartbeat(@Nullable Heartbeat next) {
        if (heartbeat != null) {
            heartbeat.release();
        }
        heartbeat = next;
    }
}
