package dev.waystation.router.client.internal.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.crypto.AccessKey;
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
import dev.waystation.router.client.internal.link.ConnectionPhase.Dialling;
import dev.waystation.router.client.internal.link.ConnectionPhase.Established;
import dev.waystation.router.client.internal.link.ConnectionPhase.Finished;
import dev.waystation.router.client.internal.link.ConnectionPhase.Handshaking;
import dev.waystation.router.client.internal.link.ConnectionPhase.SigningOff;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One socket of a link, through the phases of {@link ConnectionPhase}: its handshake, its pulses and its framing. Once it is
 * given up, nothing that its driver still reports reaches the link.
 */
final class Connection implements ConnectionHandler {
    private static final int HANDSHAKE_REQUEST = -2;
    private static final int SIGN_OFF_TURNS = 2;

    private final ResumableLink link;
    private final FrameDispatcher dispatcher;
    private final ClientSettings settings;
    private final boolean resumes;

    /** With a HELLO that cannot be challenged, the first requests need not wait for the WELCOME. */
    private final boolean pipelines;

    private final long dialledAt;
    private final FrameHeader pulse = new FrameHeader().wrap(new byte[LinkState.PULSE_BYTES], 0);

    /** Used by the driver's thread alone. */
    private final FrameDecoder decoder;

    @GuardedBy("link")
    private final FlowControl flow;

    @GuardedBy("link")
    private ConnectionPhase phase = new Dialling();

    /** What goes ahead of the counted frames: the handshake, or a pulse. */
    @GuardedBy("link")
    private FrameHeader ahead;

    @GuardedBy("link")
    private int aheadSent;

    Connection(
            ResumableLink link,
            FrameDispatcher dispatcher,
            ClientSettings settings,
            FlowControl flow,
            ClientMessage opening) {
        this.link = link;
        this.dispatcher = dispatcher;
        this.settings = settings;
        this.flow = flow;
        this.decoder = new FrameDecoder(settings.maxIncomingBytes(), this::onFrame);
        this.resumes = opening instanceof LinkMessage.Resume;
        this.pipelines = opening instanceof ClientMessage.Hello && settings.accessKey() == null;
        this.ahead = opening.toFrame().request(HANDSHAKE_REQUEST);
        this.dialledAt = now();
    }

    void hangUp() {
        synchronized (link) {
            moveTo(new Finished());
        }
    }

    /** Hangs up after a try at telling the router not to wait for this player. */
    void signOff() {
        synchronized (link) {
            if (mayPulse() && flow.hasHeartbeats() && isAheadSent()) {
                flow.state.signOff();
                queuePulse();
                moveTo(new SigningOff(SIGN_OFF_TURNS));
            } else {
                hangUp();
            }
        }
    }

    @Override
    public @Nullable RouterAddress prepare() {
        return isFinished() ? null : link.openDestination();
    }

    @Override
    public boolean isRetry() {
        return resumes;
    }

    @Override
    public void connected(InetSocketAddress router) {
        if (!resumes) {
            dispatcher.onConnected(router);
        }
        synchronized (link) {
            if (!isGivenUp()) {
                moveTo(new Handshaking(router, now()));
                link.peer = router;
            }
        }
    }

    @Override
    public boolean wantsInput() {
        synchronized (link) {
            return !(phase instanceof Established) || !link.isOpen() || flow.wantsInput();
        }
    }

    /** Decompresses without the monitor, so that a large message does not hold up a sender. */
    @Override
    public void received(byte[] bytes, int from, int count) {
        try {
            decoder.feed(bytes, from, count);
        } catch (WireException e) {
            finishLink(Reason.Kind.PROTOCOL_ERROR, "cannot understand the router: " + e.getMessage());
        }
        synchronized (link) {
            flow.state.heard();
            link.heardAt = now();
            if (!isGivenUp() && (!isAheadSent() || (framesMayFlow() && flow.hasFramesToSend()))) {
                link.wake();
            } else {
                wakeIfPulseWaits();
            }
        }
    }

    @Override
    public void takeOutput(ByteBuffer into) {
        synchronized (link) {
            moveAheadTo(into);
            if (phase instanceof SigningOff) {
                hangUp();
            } else if (framesMayFlow() && isAheadSent()) {
                moveFramesTo(into);
                link.notifyAll();
                wakeIfPulseWaits();
            }
        }
    }

    @Override
    public boolean isOutputComplete() {
        synchronized (link) {
            if (!(phase instanceof Established established)) {
                return false;
            }
            boolean complete = link.isClosing() && isAheadSent() && flow.sendBuffer.unsentBytes() == 0;
            if (complete && !established.outputEnded()) {
                moveTo(new Established(established.nextBeatAt(), true));
            }
            return complete || established.outputEnded();
        }
    }

    @Override
    public boolean awaitsLeft() {
        return link.awaitsLeft();
    }

    @Override
    public void ended(@Nullable IOException problem) {
        synchronized (link) {
            if (!isGivenUp()) {
                link.onEnded(problem, !(phase instanceof Dialling), isOutputComplete());
            }
            hangUp();
        }
    }

    @Override
    public long checkDeadlines() {
        synchronized (link) {
            if (phase instanceof SigningOff signingOff) {
                moveTo(signingOff.turns() > 1 ? new SigningOff(signingOff.turns() - 1) : new Finished());
            }
            if (isGivenUp()) {
                return 0;
            }
            long now = now();
            long own = phase instanceof Established established ? checkHeartbeat(established, now) : checkAttempt(now);
            long wait = Math.min(own, link.checkDeadlines(now));
            if (phase instanceof Established && link.isOpen()) {
                wait = Math.min(wait, dispatcher.listener.takeTurn(flow, now));
                // Waking on every turn would spin for as long as a full socket keeps the pulse waiting.
                if (flow.takeAsked()) {
                    wakeIfPulseWaits();
                }
            }
            return isGivenUp() ? 0 : wait;
        }
    }

    @Override
    public boolean hasUnsettledValues() {
        synchronized (link) {
            return link.isOpen() && dispatcher.listener.hasUnsettledValues();
        }
    }

    @Override
    public boolean isFinished() {
        synchronized (link) {
            return phase instanceof Finished;
        }
    }

    @Override
    public void release() {
        // Only an Error on the driver's thread, such as running out of memory, leaves the connection standing until
        // here.
        finishLink(Reason.Kind.ROUTER_LOST, "the connection failed");
        link.carryOn();
    }

    private void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws WireException {
        synchronized (link) {
            if (phase instanceof Handshaking handshaking) {
                onHandshake(handshaking, kind, header, payload);
            } else if (phase instanceof Established established) {
                if (kind == FrameType.PULSE && flow.hasHeartbeats()) {
                    onPulse(established, header, payload);
                } else {
                    flow.took(header.frameSize());
                    dispatcher.onFrame(kind, header, payload);
                }
            }
        }
    }

    private void onData(FrameHeader header, byte[] bytes, int from, int count) throws WireException {
        synchronized (link) {
            if (!isGivenUp()) {
                flow.took(header.frameSize());
                dispatcher.onData(header, bytes, from, count);
            }
        }
    }

    @GuardedBy("link")
    private void onHandshake(Handshaking handshaking, FrameType kind, FrameHeader header, byte[] payload)
            throws WireException {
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
            link.onWelcome(welcome, handshaking.peer(), now() - handshaking.connectedAt());
        } else if (!resumes && message instanceof LinkMessage.Challenge challenge && isAheadSent()) {
            onChallenge(challenge);
        } else {
            throw new PayloadException("it answered with " + kind + (resumes ? "" : ", without a WELCOME"));
        }
    }

    @GuardedBy("link")
    private void onChallenge(LinkMessage.Challenge challenge) throws PayloadException {
        AccessKey key = settings.accessKey();
        if (key == null) {
            finishLink(Reason.Kind.ACCESS_DENIED, "the router is private, and needs an access key");
        } else {
            ahead = LinkMessage.Proof.of(key, challenge).toFrame().request(HANDSHAKE_REQUEST);
            aheadSent = 0;
        }
    }

    @GuardedBy("link")
    private void establish(boolean withoutLinkedBlocks) {
        moveTo(new Established(now() + flow.state.beatNanos(), false));
        if (withoutLinkedBlocks) {
            // Credit is in bytes of the wire, so a message must stay as small as it was there until it is polled.
            decoder.lendData(settings.bounds().maxReceivedBytes(), this::onData);
        }
    }

    @GuardedBy("link")
    private void onPulse(Established established, FrameHeader header, byte[] payload) throws WireException {
        long now = now();
        flow.readPulse(header, payload, now);
        if (flow.state.beatNanos() < established.nextBeatAt() - now) {
            moveTo(new Established(now + flow.state.beatNanos(), established.outputEnded()));
        }
        if (LinkState.hasEcho(header)
                && dispatcher.onPulse(LinkState.clockIn(payload, 0), flow.state.roundTripNanos(), now)) {
            flow.state.probe();
        }
        if (LinkState.isLast(header)) {
            link.onRestarting();
        }
    }

    @GuardedBy("link")
    private long checkHeartbeat(Established established, long now) {
        if (!flow.hasHeartbeats()) {
            return Platform.FOREVER;
        } else if (established.nextBeatAt() - now > 0) {
            return established.nextBeatAt() - now;
        }
        moveTo(new Established(now + flow.state.beatNanos(), established.outputEnded()));
        if (flow.state.beat() || !wantsInput()) {
            wakeIfPulseWaits();
        } else {
            link.onLost("nothing came from it for " + Durations.describe(flow.state.timeoutNanos()), null);
        }
        return flow.state.beatNanos();
    }

    /** A first connection has the link's deadline alone. */
    private long checkAttempt(long now) {
        long left = resumes ? dialledAt + ReconnectSchedule.ATTEMPT_NANOS - now : Platform.FOREVER;
        if (left <= 0) {
            link.onLost("it did not answer", null);
        }
        return left;
    }

    @GuardedBy("link")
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

    @GuardedBy("link")
    private void queuePulse() {
        if (!isAheadSent() || !flow.sendBuffer.isBetweenFrames()) {
            throw new IllegalStateException("a pulse would land inside another frame");
        }
        flow.state.writePulse(pulse, now());
        ahead = pulse;
        aheadSent = 0;
    }

    @GuardedBy("link")
    private void moveAheadTo(ByteBuffer into) {
        int count = Math.min(into.remaining(), ahead.frameSize() - aheadSent);
        into.put(ahead.array(), aheadSent, count);
        aheadSent += count;
    }

    @GuardedBy("link")
    private boolean isAheadSent() {
        return aheadSent == ahead.frameSize();
    }

    @GuardedBy("link")
    private void wakeIfPulseWaits() {
        if (mayPulse() && flow.owesPulse()) {
            link.wake();
        }
    }

    @GuardedBy("link")
    private boolean mayPulse() {
        return phase instanceof Established && framesMayFlow() && flow.sendBuffer.isBetweenFrames();
    }

    @GuardedBy("link")
    private boolean framesMayFlow() {
        return phase instanceof Established established ? !established.outputEnded() : pipelines && !isGivenUp();
    }

    @GuardedBy("link")
    private boolean isGivenUp() {
        return phase instanceof SigningOff || phase instanceof Finished;
    }

    @GuardedBy("link")
    private void moveTo(ConnectionPhase next) {
        if (!phase.mayBecome(next)) {
            throw new IllegalStateException("a connection cannot go from " + phase + " to " + next);
        }
        phase = next;
    }

    private void finishLink(Reason.Kind kind, String message) {
        synchronized (link) {
            if (!isGivenUp()) {
                link.finish(Reasons.of(kind, message));
            }
        }
    }

    private long now() {
        return settings.platform().nanoTime();
    }
}
