package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.lane.LinkWindow;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.internal.api.EventQueue;
import java.nio.ByteBuffer;

/**
 * The two streams of frames of one link, which outlast its sockets. With heartbeats, each is limited by the credit of its
 * receiver; without, by TCP alone. Guarded by its link.
 */
final class FlowControl implements LinkWindow.Outgoing {
    final SendBuffer sendBuffer;
    final LinkState state;

    private final EventQueue<?> events;
    private int features;
    private boolean pulses;
    private boolean keepsSent = true;
    private boolean unlimited;
    private boolean discardsInput;
    private boolean overrun;
    private boolean asked;
    private long receiveLimit;
    private long earnedSeen;

    /** What was sent from here on is kept even after the router has taken it, since a successor may not have. */
    long keptFrom = Long.MAX_VALUE;

    FlowControl(EventQueue<?> events) {
        this(events, new SendBuffer());
    }

    private FlowControl(EventQueue<?> events, SendBuffer sendBuffer) {
        this.sendBuffer = sendBuffer;
        this.events = events;
        this.state = new LinkState(events.steppedCredit(), LinkState.MAX_WINDOW);
    }

    void onWelcome(int features) {
        this.features = features;
        pulses = Feature.HEARTBEATS.isIn(features);
        unlimited = !pulses;
        keepsSent = pulses && Feature.RESUME.isIn(features);
    }

    /** The streams to a successor. This end's goes on from a position, and the successor's starts at 0. */
    FlowControl movedTo(long position) throws PayloadException {
        if (!sendBuffer.rewind(position)) {
            throw new PayloadException("the count " + position + " is not the end of a frame");
        }
        FlowControl next = new FlowControl(events, sendBuffer);
        next.onWelcome(features);
        next.keptFrom = keptFrom;
        next.earnedSeen = earnedSeen;
        next.state.startAt(0, position);
        return next;
    }

    int features() {
        return features;
    }

    boolean hasHeartbeats() {
        return pulses;
    }

    /** From now on nothing that arrives waits for the game, so there is always room. */
    void discardInput() {
        discardsInput = true;
    }

    /** A router that keeps to its credit is always read, so that its pulses are too. One that is closing need not. */
    boolean wantsInput() {
        return (pulses && !overrun) || !events.isFull();
    }

    void took(int frameSize) {
        overrun = !state.allowedFrameAt(state.taken());
        state.took(state.taken() + frameSize);
    }

    void readPulse(FrameHeader pulse, byte[] payload, long now) throws FramingException {
        state.readPulse(pulse, payload, 0, sendBuffer.sent(), now);
        state.setTimeoutMillis(LinkState.timeoutMillisIn(payload, 0));
        sendBuffer.release(Math.min(keptFrom, state.acknowledged()));
    }

    /** Sends again all that the router has not taken. */
    void replay() throws FramingException {
        if (!sendBuffer.rewind(state.acknowledged())) {
            throw new FramingException("the count " + state.acknowledged() + " is not the end of a frame");
        }
        state.reconnected();
    }

    boolean owesPulse() {
        if (!pulses) {
            return false;
        }
        state.setRoom(discardsInput ? events.maxCredit() : credit());
        return state.owesPulse(hasFramesToSend());
    }

    boolean hasFramesToSend() {
        return sendBuffer.canMove(sendLimit());
    }

    /** Stops at the end of the current frame if a pulse is waiting for that. */
    void moveFramesTo(ByteBuffer into, boolean pulseWaits) {
        sendBuffer.moveTo(into, pulseWaits ? 0 : sendLimit());
        if (!keepsSent) {
            sendBuffer.release(sendBuffer.sent());
        }
        if (pulses && sendBuffer.unsentBytes() > 0 && !hasFramesToSend()) {
            state.askAfter(sendBuffer.sent());
        }
    }

    @Override
    public long end() {
        return sendBuffer.sent() + sendBuffer.unsentBytes();
    }

    @Override
    public long sent() {
        return sendBuffer.sent();
    }

    @Override
    public long acknowledged() {
        return pulses ? state.acknowledged() : sent();
    }

    @Override
    public long roundTripNanos() {
        return state.roundTripNanos();
    }

    @Override
    public void askForAcknowledgement() {
        state.askAfter(sent());
        asked = true;
    }

    /** Whether the lane has asked for an acknowledgement since the last call. */
    boolean takeAsked() {
        boolean was = asked;
        asked = false;
        return was;
    }

    private int credit() {
        long earned = events.earnedCredit();
        int room = events.room();
        receiveLimit += earned - earnedSeen;
        earnedSeen = earned;
        if (room > 0) {
            receiveLimit = Math.max(receiveLimit, state.taken() + room);
        }
        return (int) Math.max(0, Math.min(events.maxCredit(), receiveLimit - state.taken()));
    }

    private long sendLimit() {
        return unlimited ? Long.MAX_VALUE : state.sendLimit();
    }
}
