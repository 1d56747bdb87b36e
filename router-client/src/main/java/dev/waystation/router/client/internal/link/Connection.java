package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One socket of a link: its handshake, its pulses and its framing. Once it is over, nothing that its driver still reports
 * reaches the link. Guarded by the link's monitor.
 */
public final class Connection implements ConnectionHandler {
    private static final int HANDSHAKE_REQUEST = -2;

    /** How many turns of the driver a last pulse may wait for the socket. */
    private static final int SIGN_OFF_TURNS = 2;

    private final ResumableLink link;
    private final ClientSettings settings;
    private final FlowControl flow;
    private final FrameDecoder decoder;
    private final boolean resumes;
    private final FrameHeader pulse = new FrameHeader().wrap(new byte[LinkState.PULSE_BYTES], 0);

    /** What goes ahead of the counted frames: the handshake, or a pulse. */
    private FrameHeader ahead;

    private int aheadSent;
    private boolean established;
    private boolean framesMayFlow;
    private boolean outputEnded;
    private boolean over;
    private int signOffTurns;
    private long deadline;

    Connection(ResumableLink link, ClientSettings settings, FlowControl flow, ClientMessage opening) {
        this.link = link;
        this.settings = settings;
        this.flow = flow;
        this.decoder = new FrameDecoder(settings.maxIncomingBytes(), this::onFrame);
        this.resumes = opening instanceof LinkMessage.Resume;
        this.ahead = opening.toFrame().request(HANDSHAKE_REQUEST);
        this.framesMayFlow = opening instanceof ClientMessage.Hello && settings.accessKey() == null;
        this.deadline = now() + Reconnect.ATTEMPT_NANOS;
    }

    public void hangUp() {
        over = true;
    }

    /** Hangs up after a try at telling the router not to wait for this player. */
    void signOff() {
        if (!over
                && established
                && flow.hasHeartbeats()
                && !outputEnded
                && isAheadSent()
                && flow.sendBuffer.isBetweenFrames()) {
            flow.state.signOff();
            queuePulse();
            signOffTurns = SIGN_OFF_TURNS;
        }
        hangUp();
    }

    @Override
    public @Nullable RouterAddress prepare() {
        return isFinished() ? null : link.openDestination();
    }

    @Override
    public void connected(InetSocketAddress router) {
        link.onConnected(router);
    }

    @Override
    public boolean wantsInput() {
        synchronized (link) {
            return !established || !link.isOpen() || flow.wantsInput();
        }
    }

    /** Decompresses without the monitor, so that a large message does not hold up a sender. */
    @Override
    public void received(byte[] bytes, int from, int count) {
        try {
            decoder.feed(bytes, from, count);
        } catch (WireException e) {
            synchronized (link) {
                if (!over) {
                    link.finish(
                            Reasons.of(Reason.Kind.PROTOCOL_ERROR, "cannot understand the router: " + e.getMessage()));
                }
            }
        }
        synchronized (link) {
            flow.state.heard();
            wakeIfOutputWaits();
        }
    }

    private void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws WireException {
        synchronized (link) {
            if (over) {
                return;
            }
            if (!established) {
                onHandshake(kind, header, payload);
            } else if (kind == FrameType.PULSE && flow.hasHeartbeats()) {
                onPulse(header, payload);
            } else {
                flow.took(header.frameSize());
                link.onFrame(kind, header, payload);
            }
        }
    }

    private void onHandshake(FrameType kind, FrameHeader header, byte[] payload) throws WireException {
        if (resumes && kind == FrameType.PULSE) {
            flow.readPulse(header, payload, now());
            flow.replay();
            establish(true);
            link.onResumed();
            return;
        }
        RouterMessage message = RouterMessage.read(kind, header, new PayloadReader(payload));
        if (message instanceof RouterMessage.Failure failure) {
            link.onTurnedAway(failure);
        } else if (!resumes && message instanceof RouterMessage.Welcome welcome) {
            flow.onWelcome(Feature.grant(welcome.features()));
            establish(Feature.NO_LINKED_BLOCKS.isIn(welcome.features()));
            link.onWelcome(welcome);
        } else if (!resumes && message instanceof LinkMessage.Challenge challenge && isAheadSent()) {
            onChallenge(challenge);
        } else {
            throw new PayloadException("it answered with " + kind + (resumes ? "" : ", without a WELCOME"));
        }
    }

    private void onChallenge(LinkMessage.Challenge challenge) throws PayloadException {
        if (settings.accessKey() == null) {
            link.finish(Reasons.of(Reason.Kind.ACCESS_DENIED, "the router is private, and needs an access key"));
        } else {
            ahead = LinkMessage.Proof.of(settings.accessKey(), challenge)
                    .toFrame()
                    .request(HANDSHAKE_REQUEST);
            aheadSent = 0;
        }
    }

    private void establish(boolean withoutLinkedBlocks) {
        established = true;
        framesMayFlow = true;
        deadline = now() + flow.state.beatNanos();
        if (withoutLinkedBlocks) {
            // Credit is in bytes of the wire, so what comes once the game is behind must stay as small as it was there.
            decoder.dropHistory();
            decoder.leavePackedWhile(link::isBehind);
        }
    }

    private void onPulse(FrameHeader header, byte[] payload) throws WireException {
        long now = now();
        flow.readPulse(header, payload, now);
        deadline = now + Math.min(deadline - now, flow.state.beatNanos());
        if (LinkState.isLast(header)) {
            link.onLost("it is restarting", null);
        }
    }

    @Override
    public void takeOutput(ByteBuffer into) {
        synchronized (link) {
            moveAheadTo(into);
            if (over) {
                signOffTurns = 0;
            } else if (framesMayFlow && !outputEnded && isAheadSent()) {
                moveFramesTo(into);
                link.notifyAll();
                wakeIfPulseWaits();
            }
        }
    }

    private void moveFramesTo(ByteBuffer into) {
        if (flow.owesPulse()) {
            flow.moveFramesTo(into, true);
            if (!flow.sendBuffer.isBetweenFrames()) {
                return;
            }
            queuePulse();
            moveAheadTo(into);
        }
        if (isAheadSent()) {
            flow.moveFramesTo(into, false);
        }
    }

    private void queuePulse() {
        flow.state.writePulse(pulse, now());
        ahead = pulse;
        aheadSent = 0;
    }

    private void moveAheadTo(ByteBuffer into) {
        int count = Math.min(into.remaining(), ahead.frameSize() - aheadSent);
        into.put(ahead.array(), aheadSent, count);
        aheadSent += count;
    }

    private boolean isAheadSent() {
        return aheadSent == ahead.frameSize();
    }

    private void wakeIfOutputWaits() {
        if (!over && (!isAheadSent() || (framesMayFlow && flow.hasFramesToSend()))) {
            link.wake();
        } else {
            wakeIfPulseWaits();
        }
    }

    private void wakeIfPulseWaits() {
        if (established && !over && !outputEnded && flow.sendBuffer.isBetweenFrames() && flow.owesPulse()) {
            link.wake();
        }
    }

    @Override
    public boolean isOutputComplete() {
        synchronized (link) {
            outputEnded |= !over && link.isClosing() && isAheadSent() && flow.sendBuffer.unsentBytes() == 0;
            return outputEnded;
        }
    }

    @Override
    public void ended(@Nullable IOException problem) {
        synchronized (link) {
            if (!over) {
                link.onEnded(problem, isOutputComplete());
            }
            signOffTurns = 0;
        }
    }

    @Override
    public long checkDeadlines() {
        synchronized (link) {
            if (over) {
                signOffTurns = Math.max(0, signOffTurns - 1);
                return 0;
            }
            long now = now();
            long wait = Math.min(checkOwnDeadline(now), link.checkDeadlines(now));
            return over ? 0 : wait;
        }
    }

    private long checkOwnDeadline(long now) {
        if (established ? !flow.hasHeartbeats() : !resumes) {
            return Platform.FOREVER;
        }
        if (deadline - now <= 0) {
            deadline = now + flow.state.beatNanos();
            if (!established) {
                link.onLost("it did not answer", null);
            } else if (flow.state.beat() || !wantsInput()) {
                wakeIfPulseWaits();
            } else {
                link.onLost("nothing came from it for " + Durations.describe(flow.state.timeoutNanos()), null);
            }
        }
        return deadline - now;
    }

    @Override
    public boolean isFinished() {
        synchronized (link) {
            return over && signOffTurns == 0;
        }
    }

    @Override
    public void release() {
        boolean unexplained;
        synchronized (link) {
            unexplained = !over;
        }
        if (unexplained) {
            // Only an Error on the driver's thread, such as running out of memory, gets here.
            link.finish(Reasons.of(Reason.Kind.ROUTER_LOST, "the connection failed"));
        }
        link.carryOn();
    }

    private long now() {
        return settings.platform().nanoTime();
    }
}
