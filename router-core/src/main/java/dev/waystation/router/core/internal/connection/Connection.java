package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.router.core.internal.limit.ConnectionLimiter;
import dev.waystation.router.core.internal.limit.MinimumRate;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.memory.PagedDictionary;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One socket, attached to a {@link PlayerLink}. It starts on a link of its own, and a resume moves it to the player's. To
 * everyone outside the core it is only a handle. {@link Connections} makes every change of its state.
 */
public final class Connection implements PlayerLink.State {
    /** The states, in the order in which a connection passes through them. It may skip any but the last. */
    sealed interface State {}

    /**
     * It has no player yet.
     *
     * @param denial why it will be closed, unless it comes for a seat that is held
     * @param challenged the HELLO that waits for the access key
     */
    record Greeting(
            long deadline,
            ConnectionLimiter.@Nullable Denial denial,
            @Nullable PendingHello challenged) implements State {}

    enum Open implements State {
        OPEN
    }

    /** Nothing more is handled or delivered; the backlog is still being sent. */
    record Closing(long deadline) implements State {}

    /** All has been sent. Closing before the client does could reset the connection and destroy those last bytes. */
    record AwaitingEnd(long deadline) implements State {}

    enum Closed implements State {
        CLOSED
    }

    /** A HELLO that waits for this proof of the access key. */
    public record PendingHello(ClientMessage.Hello hello, int request, LinkMessage.Proof expected) {}

    private static final byte[] NO_BYTES = {};

    /** Bytes that have arrived and are not handled yet: half a frame, or more while the link is paused. */
    public final PageChain input;

    final ClientTransport transport;

    /** The rest of a pulse that the socket did not take whole. */
    byte[] unsentPulse = NO_BYTES;

    // Its places in the queues of the LoopState, which alone writes these.
    boolean awaitsTurn;
    boolean awaitsWrite;
    boolean awaitsLateWrite;

    @Nullable
    IntFunction<ByteBuffer> pendingRead;

    @Nullable
    Connection nextUnread;

    private State state;
    private PlayerLink link;

    /** The position after the last frame that was handled. */
    private long routed;

    private @Nullable PagedDictionary history;
    private @Nullable HeartbeatFilter filter;
    private @Nullable FrameReservation reservation;
    private @Nullable CloseCause inputEnd;
    private long inputStallsAt;
    private boolean reading = true;

    Connection(ClientTransport transport, PlayerLink link, MemoryBudget memory, Greeting greeting) {
        this.transport = transport;
        this.link = link;
        this.input = new PageChain(memory.inputs);
        this.history = new PagedDictionary(memory.histories);
        this.state = greeting;
    }

    /** Once the connection is closed, the link may have gone on without it. */
    public PlayerLink link() {
        return link;
    }

    /** Whether its frames are handled, and others' are delivered to it. */
    public boolean isServed() {
        return state == Open.OPEN || state instanceof Greeting;
    }

    public boolean isClosed() {
        return state == Closed.CLOSED;
    }

    /** Whether its next frame may be handled now. */
    public boolean isReady() {
        return isServed() && !awaitsTurn && !link.isPaused();
    }

    /** A client with heartbeats is held back by credit, since its pulses must still be read. */
    public boolean wantsInput() {
        return isServed() && !awaitsTurn && !awaitsMemory() && (link.heartbeat() != null || !link.isPaused());
    }

    /** A closing connection is read only to see its end. */
    public void updateReading() {
        boolean wanted = !isServed() || wantsInput();
        if (wanted != reading && inputEnd == null && !isClosed()) {
            reading = wanted;
            transport.setReading(wanted);
        }
    }

    public boolean isWritable() {
        return transport.isWritable();
    }

    public @Nullable PendingHello pendingHello() {
        return state instanceof Greeting greeting ? greeting.challenged : null;
    }

    public void setPendingHello(@Nullable PendingHello hello) {
        if (state instanceof Greeting greeting) {
            state = new Greeting(greeting.deadline, greeting.denial, hello);
        }
    }

    public long routed() {
        return routed;
    }

    /** A negative count takes back a frame that will be handled again. */
    public void countRouted(int bytes) {
        routed += bytes;
    }

    /** Null for a client that sends no linked blocks. */
    public @Nullable PagedDictionary history() {
        return history;
    }

    public void dropHistory() {
        if (history != null) {
            history.release();
            history = null;
        }
    }

    /** Null until the link has heartbeats. */
    public @Nullable HeartbeatFilter filter() {
        return filter;
    }

    public HeartbeatFilter startFiltering(Heartbeat heartbeat) {
        filter = new HeartbeatFilter(heartbeat.state, routed);
        return filter;
    }

    /** For the large frame that is arriving, if one is. */
    public @Nullable FrameReservation reservation() {
        return reservation;
    }

    public void setReservation(@Nullable FrameReservation next) {
        if (reservation != null) {
            reservation.shrinkTo(0);
        }
        reservation = next;
    }

    /** Whether it is not being read, because a large frame has no room yet. */
    public boolean awaitsMemory() {
        return reservation != null && !reservation.isGranted();
    }

    /** Why no more input will come, if none will. */
    public @Nullable CloseCause inputEnd() {
        return inputEnd;
    }

    /** Only the first cause counts. */
    public void endInput(CloseCause cause) {
        inputEnd = inputEnd == null ? cause : inputEnd;
    }

    /** Notes bytes that are about to be added to the input. */
    public void countArrival(MinimumRate rate, int bytes, long now) {
        inputStallsAt = input.isEmpty() ? rate.start(now) : rate.extend(inputStallsAt, bytes, now);
    }

    /** After a pause, which was not the client's slowness. */
    public void restartInputClock(MinimumRate rate, long now) {
        inputStallsAt = rate.start(now);
    }

    /** Whether it stopped in the middle of a frame, and not because the router stopped reading. */
    public boolean hasParkedFrame(LoopState loop) {
        boolean expected = reservation == null ? isReady() && !input.isEmpty() : wantsInput();
        return expected && loop.hasPassed(inputStallsAt);
    }

    /** The memory of its input, apart from its link's backlog. */
    public long heldBytes() {
        return input.heldBytes()
                + (history == null ? 0 : history.heldBytes())
                + (reservation == null ? 0 : reservation.reservedBytes());
    }

    @Override
    public String toString() {
        return link.toString();
    }

    State state() {
        return state;
    }

    void enter(State next) {
        assert !isClosed() && (isServed() || next != Open.OPEN) : state + " cannot become " + next;
        state = next;
        if (!isServed()) {
            input.clear();
            dropHistory();
            setReservation(null);
        }
        if (isClosed()) {
            transport.close();
        }
    }

    /** Goes on from the position that this link has reached. */
    void attachTo(PlayerLink next, Heartbeat heartbeat) {
        link = next;
        routed = heartbeat.state.taken();
    }

    boolean hasUnsent() {
        return link.backlog.hasUnsent() || unsentPulse.length > 0;
    }

    void keepUnsentPulse(byte[] pulse, long written) {
        unsentPulse = written >= pulse.length ? NO_BYTES : Arrays.copyOfRange(pulse, (int) written, pulse.length);
    }
}
