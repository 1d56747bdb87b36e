package dev.waystation.router.client.internal.link;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.link.LinkPhase.Closed;
import dev.waystation.router.client.internal.link.LinkPhase.Closing;
import dev.waystation.router.client.internal.link.LinkPhase.Open;
import dev.waystation.router.client.internal.link.LinkPhase.Opening;
import dev.waystation.router.client.internal.link.LinkPhase.Reconnecting;
import dev.waystation.router.client.internal.link.LinkPhase.Rerouting;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.UntrustedRouterException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The life of one link to a router, through the phases of {@link LinkPhase}. It owns no socket, thread or clock, and makes
 * one {@link Connection} after another. Its monitor also guards those, and its {@link LinkListener}.
 */
public final class ResumableLink {
    /** The request id of frames that expect no answer. */
    public static final int NO_ANSWER = -1;

    private final ClientSettings settings;
    private final Destination destination;
    private final EventQueue<?> events;
    private final LinkListener listener;
    private final PendingRequests requests;
    private final FrameDispatcher dispatcher;
    private volatile Runnable wake = () -> {};

    // Of the latest connection, which writes them.
    volatile @Nullable InetSocketAddress peer;
    volatile long heardAt;

    @GuardedBy("this")
    private LinkPhase phase;

    @GuardedBy("this")
    private FlowControl flow;

    @GuardedBy("this")
    private @Nullable Connection connection;

    /** Null until the destination has been opened, which for an embedded router takes a while. */
    @GuardedBy("this")
    private @Nullable RoutePlanner routes;

    @GuardedBy("this")
    private @Nullable SeatHeld seat;

    @GuardedBy("this")
    private int resumeAttempts;

    /** What opens the link in place of HELLO at each router that it tries, if anything does. */
    @GuardedBy("this")
    private @Nullable ClientMessage rejoin;

    public ResumableLink(
            ClientSettings settings, Destination destination, EventQueue<?> events, LinkListener listener) {
        this.settings = settings;
        this.destination = destination;
        this.events = events;
        this.listener = listener;
        this.flow = new FlowControl(events);
        this.requests = new PendingRequests(settings.timeoutNanos(), listener::onRequestDone);
        this.dispatcher = new FrameDispatcher(this, requests, listener);
        this.phase = new Opening(now() + settings.timeoutNanos(), now());
    }

    public synchronized void start() {
        start(hello());
    }

    public synchronized void start(ClientMessage opening) {
        rejoin = opening instanceof LinkMessage.Rejoin ? opening : null;
        events.onRoom(this::wake);
        dial(opening);
    }

    /** Ends the opening deadline. */
    public synchronized void opened() {
        if (phase instanceof Opening) {
            moveTo(new Open());
        }
    }

    /** Gives an opening link its whole time again. */
    public synchronized void noteProgress() {
        if (phase instanceof Opening) {
            moveTo(new Opening(now() + settings.timeoutNanos(), now()));
        }
    }

    /** Opens at the same router once more, in this way. */
    public synchronized void startOver(ClientMessage opening) {
        if (phase instanceof Opening current) {
            reroute(current, opening);
        }
    }

    /** Asks the router for a pulse. */
    public synchronized void probe() {
        flow.state.probe();
    }

    /** True also while an open link reconnects. */
    public synchronized boolean isOpen() {
        return phase.uninterrupted() instanceof Open;
    }

    public synchronized boolean isEnding() {
        return phase instanceof Closing || phase instanceof Closed;
    }

    public synchronized boolean isInterrupted() {
        return phase instanceof Reconnecting;
    }

    /** The router that has answered. */
    public synchronized RouterAddress address() {
        return requireNonNull(routes).dialled();
    }

    /** Whether the link could yet end up at another router, so that what is sent now might be sent in vain. */
    public synchronized boolean mayMove() {
        return Feature.FLEET.isIn(features()) || fallbacks() > 0;
    }

    public synchronized Optional<Duration> roundTrip() {
        long nanos = flow.state.roundTripNanos();
        return nanos < 0 ? Optional.empty() : Optional.of(Duration.ofNanos(nanos));
    }

    /** Where a resume goes. */
    public synchronized RouterAddress home() {
        return requireNonNull(routes).next();
    }

    /** The secret of the seat that the router holds, if it holds one. */
    public synchronized Optional<Token> ticket() {
        return seat == null ? Optional.empty() : Optional.of(seat.ticket());
    }

    /** Where the next frame that is queued will start. */
    public synchronized long queuedEnd() {
        return flow.end();
    }

    /** Keeps what was sent from this position on, for a successor. {@link Long#MAX_VALUE} keeps nothing. */
    public synchronized void keepSentFrom(long position) {
        flow.keptFrom = position;
    }

    public synchronized byte[] sentSince(long position) {
        return flow.sendBuffer.startedSince(position);
    }

    /** For a link that is interrupted. */
    public synchronized Outage outage() {
        return ((Reconnecting) phase).reconnect().outage(now());
    }

    /** While it is interrupted, stops or starts its tries at the router that it has lost. */
    public synchronized void allowResumes(boolean allowed) {
        if (phase instanceof Reconnecting reconnecting) {
            reconnecting.reconnect().allowAttempts(allowed);
            if (!allowed) {
                requireNonNull(connection).hangUp();
            }
            wake();
        }
    }

    /** Has a successor's words be part of the reason, should the link be given up. */
    public synchronized void noteRefusal(String words) {
        if (phase instanceof Reconnecting reconnecting) {
            reconnecting.reconnect().noteRefusal(words);
        }
    }

    /** Has a link that is interrupted, and not trying to resume, do so at a successor. */
    public synchronized void moveTo(RouterAddress successor, SurvivalMessage.Moved moved) throws PayloadException {
        flow = flow.movedTo(moved.taken());
        seat = new SeatHeld(
                moved.graceMillis(), moved.token(), requireNonNull(seat).ticket());
        requireNonNull(routes).moveTo(successor);
        ((Reconnecting) phase).reconnect().onMoved(now());
        wake();
    }

    public synchronized <T> void ask(Promise<T> request, ClientMessage message, PendingRequests.Answer<T> answer) {
        if (isEnding()) {
            request.fail(phase instanceof Closed closed ? closed.reason() : Reasons.left());
        } else {
            enqueue(message, requests.add(request, answer, message instanceof StateRequest, now()));
            wake(); // A driver that waits on a full socket must still learn of the new deadline.
        }
    }

    public synchronized void enqueue(ClientMessage message, int requestId) {
        FrameHeader frame = message.toFrame().request(requestId);
        enqueue(frame.array(), frame.frameSize());
    }

    public synchronized void enqueue(byte[] bytes, int count) {
        if (phase instanceof Closed) {
            return;
        }
        boolean wasIdle = flow.sendBuffer.unsentBytes() == 0;
        flow.sendBuffer.append(bytes, count);
        if (wasIdle) {
            wake();
        }
    }

    public synchronized long queuedBytes() {
        return flow.sendBuffer.unsentBytes();
    }

    /** Begins to close at this game's wish; see {@link Closing}. */
    public synchronized void shutDown(boolean awaitsLeft) {
        if (phase instanceof Open) {
            moveTo(new Closing(now() + settings.closeTimeoutNanos(), awaitsLeft));
            flow.discardInput();
            wake();
            notifyAll();
        } else if (isOpen()) {
            String unsure = "you left while the link was down, so your last messages may not have arrived";
            finish(Reasons.of(Reason.Kind.ROUTER_LOST, unsure));
        } else if (!isEnding()) {
            finish(Reasons.cancelled());
        }
    }

    /** Ends the link now. The first reason stands. */
    public synchronized void finish(Reason reason) {
        if (!(phase instanceof Closed)) {
            moveTo(new Closed(reason));
            if (connection != null) {
                connection.signOff(); // Also with no seat known, since its TICKET may be on the way.
            }
            flow.sendBuffer.discard();
            wake();
            notifyAll();
        }
    }

    /** Ends the link, unless it is still opening and has another router to try. */
    synchronized void fail(Reason reason) {
        if (phase instanceof Opening opening
                && fallbacks() > 0
                && requireNonNull(routes).fallBack()) {
            reroute(opening, rejoin);
        } else {
            finish(reason);
        }
    }

    /** The address that the latest socket is connected to. */
    public InetSocketAddress peer() {
        return requireNonNull(peer);
    }

    /** When the last bytes came from the router. */
    public long heardAt() {
        return heardAt;
    }

    /** Has the link's thread take a turn. */
    public void wake() {
        wake.run();
    }

    synchronized boolean hasRoomForWrite() {
        return requests.hasRoomForWrite();
    }

    synchronized boolean isClosed() {
        return phase instanceof Closed;
    }

    synchronized boolean isClosing() {
        return phase instanceof Closing;
    }

    synchronized boolean awaitsLeft() {
        return phase instanceof Closing closing && closing.awaitsLeft();
    }

    synchronized int features() {
        return flow.features();
    }

    /** Returns where to dial, or null if the link has ended. Blocks while an embedded router starts. */
    @Nullable
    RouterAddress openDestination() {
        try {
            RouterAddress opened = destination.open();
            synchronized (this) {
                if (routes == null) {
                    routes = new RoutePlanner(opened);
                }
                return routes.dial();
            }
        } catch (IOException | RuntimeException | Error e) {
            // An Error here is mostly a library of the game's that does not fit the router, such as another Netty.
            finish(Reasons.cannotHost(e));
            return null;
        }
    }

    synchronized void onWelcome(RouterMessage.Welcome welcome, InetSocketAddress peer, long roundTripNanos) {
        requireNonNull(routes).onWelcome();
        listener.onWelcome(new RouterInfo(address(), peer, welcome, roundTripNanos));
    }

    synchronized void onSeatHeld(SeatHeld held) {
        seat = held;
    }

    synchronized void onHome(FleetMessage.Home home) throws PayloadException {
        requireNonNull(routes).onHome(home.router());
    }

    synchronized void onRedirect(FleetMessage.Redirect redirect) throws PayloadException {
        if (!(phase instanceof Opening opening) || seat != null) {
            throw new PayloadException("a REDIRECT that answers no request for a seat");
        }
        requireNonNull(routes).follow(redirect);
        reroute(opening, null);
    }

    synchronized void onLeaveConfirmed() {
        if (phase instanceof Closing closing) {
            moveTo(new Closing(closing.deadline(), false));
        }
    }

    /** The router has refused a connection's handshake. */
    synchronized void onTurnedAway(RouterMessage.Failure failure) {
        Farewell farewell = Farewell.of(failure);
        if (!(phase instanceof Reconnecting reconnecting)) {
            fail(Reasons.of(failure));
        } else if (farewell == Farewell.ROUTER_FULL || farewell == Farewell.ROUTER_STOPPING) {
            onLost(failure.wording().text(), null);
        } else if (reconnecting.reconnect().survives
                && failure.equals(Farewell.NO_SEAT.message(Farewell.UNKNOWN_SEAT))) {
            reconnecting.reconnect().onRouterReplaced();
            onLost(failure.wording().text(), null);
        } else if (farewell == Farewell.TOO_SLOW || farewell == Farewell.ACCESS_DENIED) {
            finish(Reasons.of(failure));
        } else {
            finish(lost(failure.wording().text(), null));
        }
    }

    /** The socket has ended: with no problem, because the router closed it. */
    synchronized void onEnded(@Nullable IOException problem, boolean wasConnected, boolean allSent) {
        String detail = problem == null ? "it closed the connection" : Reasons.describe(problem);
        if (problem != null
                && phase instanceof Reconnecting reconnecting
                && settings.platform().isRefusal(problem)) {
            reconnecting.reconnect().onRouterStopped();
        }
        if (problem == null && allSent && phase instanceof Closing closing && !closing.awaitsLeft()) {
            finish(Reasons.left());
        } else if (wasConnected || isInterrupted()) {
            onLost(detail, problem);
        } else if (problem instanceof UntrustedRouterException) {
            fail(Reasons.of(Reason.Kind.UNTRUSTED, "cannot trust " + router() + ": " + detail, problem));
        } else {
            fail(Reasons.of(Reason.Kind.UNREACHABLE, "cannot reach " + router() + ": " + detail, problem));
        }
    }

    /** The connection has failed. With a seat that the router holds, another follows. */
    void onLost(String detail, @Nullable IOException problem) {
        onLost(lost(detail, problem), false);
    }

    void onRestarting() {
        onLost(lost("it is restarting", null), true);
    }

    /** The router of a session that outlives it has said its farewell. */
    synchronized void onRouterStopping(Reason cause) {
        onLost(cause, false);
        if (phase instanceof Reconnecting reconnecting) {
            reconnecting.reconnect().onRouterStopped();
        }
    }

    private synchronized void onLost(Reason cause, boolean restarts) {
        requireNonNull(connection).hangUp();
        if (phase instanceof Reconnecting reconnecting) {
            reconnecting.reconnect().onAttemptFailed(now());
        } else if (seat == null || isEnding()) {
            fail(cause);
        } else {
            moveTo(new Reconnecting(
                    phase, new ReconnectSchedule(cause, seat, restarts, listener.outlivesRouter(), now())));
            listener.onInterrupted(cause);
        }
    }

    synchronized void onResumed() {
        moveTo(phase.uninterrupted());
        requests.restartDeadlines(now());
        listener.onResumed();
    }

    /** Acts on deadlines that have passed, and returns the nanoseconds until the next. */
    synchronized long checkDeadlines(long now) {
        long wait = nanosLeftInPhase(now);
        if (wait <= 0) {
            String missed = isClosing()
                    ? " had not taken the last messages after " + Durations.describe(settings.closeTimeoutNanos())
                    : " did not answer within " + Durations.describe(settings.timeoutNanos());
            fail(Reasons.of(Reason.Kind.TIMED_OUT, router() + missed));
        }
        if (!(phase instanceof Reconnecting reconnecting)) {
            return Math.min(wait, requests.expire(now));
        }
        long grace = reconnecting.reconnect().nanosLeft(now);
        if (grace <= 0) {
            finish(reconnecting.reconnect().failure());
        }
        return Math.min(wait, grace);
    }

    /** With no socket open: makes the next connection, waits for its time, or announces the end. */
    void carryOn() {
        if (!dialAgain()) {
            try {
                destination.close();
            } finally {
                announceClose(); // Only now, so that the game can host on the same port again straight away.
            }
        }
    }

    private synchronized boolean dialAgain() {
        long now = now();
        long wait = phase instanceof Closed ? 0 : checkDeadlines(now);
        if (phase instanceof Rerouting rerouting) {
            moveTo(new Opening(rerouting.deadline(), now));
            flow = new FlowControl(events);
            dial(rerouting.opening() == null ? hello() : rerouting.opening());
        } else if (phase instanceof Reconnecting reconnecting) {
            long pause = reconnecting.reconnect().nanosUntilAttempt(now);
            if (pause <= 0) {
                dial(new LinkMessage.Resume(requireNonNull(seat).token(), flow.state.taken(), ++resumeAttempts));
            } else {
                wake = settings.platform().after(Math.min(wait, pause), this::carryOn);
            }
        }
        return !(phase instanceof Closed);
    }

    private synchronized void announceClose() {
        Reason reason = ((Closed) phase).reason();
        requests.failAll(reason);
        listener.onClosed(reason);
    }

    private synchronized void moveTo(LinkPhase next) {
        if (!phase.mayBecome(next)) {
            throw new IllegalStateException("a link cannot go from " + phase + " to " + next);
        }
        phase = next;
    }

    private synchronized long nanosLeftInPhase(long now) {
        if (phase.uninterrupted() instanceof Opening opening) {
            // A router that is silent gets only its share of the time, if there are others to try.
            return opening.dialledAt() + (opening.deadline() - opening.dialledAt()) / (fallbacks() + 1) - now;
        } else if (phase instanceof Rerouting rerouting) {
            return rerouting.deadline() - now;
        }
        return phase instanceof Closing closing ? closing.deadline() - now : Platform.FOREVER;
    }

    private synchronized int fallbacks() {
        return phase instanceof Opening && seat == null && routes != null ? routes.fallbacks() : 0;
    }

    private synchronized void reroute(Opening opening, @Nullable ClientMessage next) {
        moveTo(new Rerouting(opening.deadline(), next));
        requireNonNull(connection).hangUp();
        wake();
    }

    private synchronized void dial(ClientMessage opening) {
        connection = new Connection(this, dispatcher, settings, flow, opening);
        wake = settings.platform().dial(connection);
    }

    private synchronized ClientMessage hello() {
        int offered = destination.usefulFeatures();
        if (routes != null && !routes.mayBeRedirected()) {
            offered &= ~Feature.FLEET.mask();
        }
        return new ClientMessage.Hello(settings.playerName(), FrameHeader.VERSION, offered);
    }

    private Reason lost(String detail, @Nullable IOException problem) {
        return Reasons.of(Reason.Kind.ROUTER_LOST, "lost " + router() + ": " + detail, problem);
    }

    private synchronized String router() {
        return routes == null ? "the router" : "the router at " + address();
    }

    private long now() {
        return settings.platform().nanoTime();
    }
}
