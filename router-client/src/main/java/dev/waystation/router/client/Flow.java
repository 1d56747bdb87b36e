package dev.waystation.router.client;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.wire.FramingException;
import java.nio.ByteBuffer;

/**
 * The two streams of frames of one link, which outlast its sockets. With heartbeats, each is limited by the credit of its
 * receiver; without, by TCP alone. Guarded by its link.
 */
final class Flow {
    final Outbox outbox = new Outbox();
    final LinkState lifeline;

    private final Mailbox<?> mailbox;
    private boolean pulses;
    private boolean keepsSent = true;
    private boolean unlimited;
    private boolean discardsInput;
    private boolean overrun;

    Flow(Mailbox<?> mailbox) {
        this.mailbox = mailbox;
        this.lifeline = new LinkState(mailbox.window(), LinkState.MAX_WINDOW);
    }

    void onWelcome(int features) {
        pulses = Feature.HEARTBEATS.isIn(features);
        unlimited = !pulses;
        keepsSent = pulses && Feature.RESUME.isIn(features);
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
        return (pulses && !overrun) || !mailbox.isFull();
    }

    void took(int frameSize) {
        overrun = !lifeline.allowedFrameAt(lifeline.taken());
        lifeline.took(lifeline.taken() + frameSize);
    }

    void readPulse(FrameHeader pulse, byte[] payload, long now) throws FramingException {
        lifeline.readPulse(pulse, payload, 0, outbox.sent(), now);
        lifeline.setTimeoutMillis(LinkState.timeoutMillisIn(payload, 0));
        outbox.release(lifeline.acknowledged());
    }

    /** Sends again all that the router has not taken. */
    void replay() throws FramingException {
        if (!outbox.rewind(lifeline.acknowledged())) {
            throw new FramingException("the count " + lifeline.acknowledged() + " is not the end of a frame");
        }
        lifeline.reconnected();
    }

    boolean owesPulse() {
        if (!pulses) {
            return false;
        }
        lifeline.setRoom(discardsInput ? mailbox.window() : mailbox.room());
        return lifeline.owesPulse(hasFramesToSend());
    }

    boolean hasFramesToSend() {
        return outbox.canMove(sendLimit());
    }

    /** Stops at the end of the current frame if a pulse is waiting for that. */
    void moveFramesTo(ByteBuffer into, boolean pulseWaits) {
        outbox.moveTo(into, pulseWaits ? 0 : sendLimit());
        if (!keepsSent) {
            outbox.release(outbox.sent());
        }
        if (pulses && outbox.unsentBytes() > 0 && !hasFramesToSend()) {
            lifeline.askAfter(outbox.sent());
        }
    }

    private long sendLimit() {
        return unlimited ? Long.MAX_VALUE : lifeline.sendLimit();
    }
}
