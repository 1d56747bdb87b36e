package dev.waystation.router.client.internal.link;

import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.UntrustedRouterException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The life of one link to a router: requests, deadlines, outages and the one way in which it ends. It owns no socket,
 * thread or clock, and makes one {@link Connection} after another. Its monitor also guards those, and its {@link Role}.
 */
public final class ResumableLink {
    /** What the connection is for. Called with the link's monitor held, so it never runs the game's code. */
    public interface Role {
        void onWelcome(RouterInfo routerInfo);

        /** A message that answers none of this link's requests. */
        default void onNotice(RouterMessage notice) throws PayloadException {}

        /** The payload may be {@linkplain FrameDecoder#unpack packed}. */
        default void onData(int sender, byte[] payload, int size) throws PayloadException {}

        default void onInterrupted(Reason reason) {}

        default void onResumed() {}

        default void onRequestDone(Request<?> request) {}

        /** Called once, last of all. */
        void onClosed(Reason reason);
    }

    private enum State {
        /** Connecting, greeting, and whatever else the role must do before it is of use. */
        OPENING,
        OPEN,
        /** Sending what is queued, and then waiting for the router to close, which shows that it has read it all. */
        CLOSING,
        CLOSED
    }

    /** The request id of frames that expect no answer. */
    public static final int NO_ANSWER = -1;

    /** A router's last ERROR, and the LEFT_SESSION of a removal, answer no request. */
    private static final int UNASKED = 0;

    private final ClientSettings settings;
    private final Destination destination;
    private final EventQueue<?> events;
    private final Role role;
    private final PendingRequests requests;
    private FlowControl flow;
    private volatile Runnable wake = () -> {};
    private @Nullable Connection call;
    private State state = State.OPENING;
    private long deadline;
    private @Nullable RouterAddress address;
    private @Nullable InetSocketAddress peer;
    private long connectedAt;
    private int features;
    private boolean leaveUnconfirmed;
    private @Nullable Reason closeReason;

    private @Nullable RoutePlanner routes;
    private long dialledAt;
    private boolean movesOn;

    private @Nullable SeatHeld seat;
    private @Nullable Reconnect outage;
    private int attempts;

    public ResumableLink(ClientSettings settings, Destination destination, EventQueue<?> events, Role role) {
        this.settings = settings;
        this.destination = destination;
        this.events = events;
        this.role = role;
        this.flow = new FlowControl(events);
        this.requests = new PendingRequests(settings.timeoutNanos(), role::onRequestDone);
    }

    public synchronized void start() {
        start(hello());
    }

    private ClientMessage hello() {
        int offered = Feature.all();
        if (destination.isEmbedded()) {
            // A router in this process cannot be lost and then found again, and is where the game wants its session.
            offered &= ~(Feature.RESUME.mask() | Feature.FLEET.mask());
        } else if (routes != null && !routes.mayBeRedirected()) {
            offered &= ~Feature.FLEET.mask();
        }
        return new ClientMessage.Hello(settings.playerName(), FrameHeader.VERSION, offered);
    }

    public synchronized void start(ClientMessage opening) {
        deadline = now() + settings.timeoutNanos();
        events.onRoom(this::wake);
        dial(opening);
    }

    private void dial(ClientMessage opening) {
        dialledAt = now();
        call = new Connection(this, settings, flow, opening);
        wake = settings.platform().dial(call);
    }

    public void wake() {
        wake.run();
    }

    /** Ends the opening deadline. */
    public synchronized void opened() {
        if (state == State.OPENING) {
            state = State.OPEN;
        }
    }

    public synchronized boolean isOpen() {
        return state == State.OPEN;
    }

    public synchronized boolean isEnding() {
        return state == State.CLOSING || state == State.CLOSED;
    }

    synchronized boolean isClosing() {
        return state == State.CLOSING;
    }

    public synchronized boolean isInterrupted() {
        return outage != null && state != State.CLOSED;
    }

    /** The router that has answered. */
    public synchronized RouterAddress address() {
        return requireNonNull(address);
    }

    /** Whether the link could yet end up at another router, so that what is sent now might be sent in vain. */
    public synchronized boolean mayMove() {
        return Feature.FLEET.isIn(features) || hasFallback();
    }

    boolean isBehind() {
        return events.isFull();
    }

    public synchronized Optional<Duration> roundTrip() {
        long nanos = flow.state.roundTripNanos();
        return nanos < 0 ? Optional.empty() : Optional.of(Duration.ofNanos(nanos));
    }

    public synchronized Optional<Ticket> ticket() {
        return seat == null || routes == null
                ? Optional.empty()
                : Optional.of(ApiAccess.get().ticket(routes.next(), seat.ticket()));
    }

    public synchronized <T> void ask(Promise<T> request, ClientMessage message, PendingRequests.Answer<T> answer) {
        if (isEnding()) {
            request.fail(closeReason == null ? Reasons.left() : closeReason);
        } else {
            enqueue(message, requests.add(request, answer, now()));
            wake.run(); // A driver that waits on a full socket must still learn of the new deadline.
        }
    }

    public synchronized void enqueue(ClientMessage message, int requestId) {
        FrameHeader frame = message.toFrame().request(requestId);
        enqueue(frame.array(), frame.frameSize());
    }

    public synchronized void enqueue(byte[] bytes, int count) {
        if (state == State.CLOSED) {
            return;
        }
        boolean wasIdle = flow.sendBuffer.unsentBytes() == 0;
        flow.sendBuffer.append(bytes, count);
        if (wasIdle) {
            wake.run();
        }
    }

    public synchronized long queuedBytes() {
        return flow.sendBuffer.unsentBytes();
    }

    /** A close from the router then counts as a clean leave only after LEFT_SESSION: it may have closed long before. */
    public synchronized void expectLeaveConfirmed() {
        leaveUnconfirmed = true;
    }

    /** Begins to close at this game's wish. */
    public synchronized void shutDown() {
        if (state == State.OPENING) {
            finish(Reasons.cancelled());
        } else if (state == State.OPEN && outage != null) {
            String unsure = "you left while the link was down, so your last messages may not have arrived";
            finish(Reasons.of(Reason.Kind.ROUTER_LOST, unsure));
        } else if (state == State.OPEN) {
            state = State.CLOSING;
            flow.discardInput();
            deadline = now() + settings.closeTimeoutNanos();
            wake.run();
            notifyAll();
        }
    }

    /** Ends the connection now. The first reason stands. */
    public synchronized void finish(Reason reason) {
        if (state != State.CLOSED) {
            state = State.CLOSED;
            closeReason = reason;
            if (call != null) {
                call.signOff(); // Also with no seat known, since its TICKET may be on the way.
            }
            flow.sendBuffer.discard();
            wake.run();
            notifyAll();
        }
    }

    /** Blocks while an embedded router starts. */
    @Nullable
    RouterAddress openDestination() {
        try {
            RouterAddress opened = destination.open();
            synchronized (this) {
                if (routes == null) {
                    routes = new RoutePlanner(opened);
                }
                address = routes.next();
                return address;
            }
        } catch (IOException | RuntimeException e) {
            finish(Reasons.of(Reason.Kind.CANNOT_HOST, "cannot host: " + describe(e), e));
            return null;
        }
    }

    synchronized void onConnected(InetSocketAddress router) {
        peer = router;
        connectedAt = now();
    }

    public synchronized void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws WireException {
        if (kind == FrameType.GAME_DATA) {
            if (state != State.CLOSING) {
                role.onData(header.sender(), payload, header.payloadSize());
            }
            return;
        }
        kind.requireGranted(features);
        RouterMessage message = RouterMessage.read(kind, header, new PayloadReader(payload));
        int request = header.request();
        switch (kind) {
            case WELCOME -> throw new PayloadException("a second WELCOME");
            case TICKET -> seat = (SeatHeld) message;
            case HOME -> requireNonNull(routes).onHome(((FleetMessage.Home) message).router());
            case REDIRECT -> onRedirect((FleetMessage.Redirect) message);
            case ERROR -> onFailure(request, (RouterMessage.Failure) message);
            case OK, SESSION_LIST -> requests.answer(request, message);
            case UNSEATED -> finish(Reasons.of((LobbyMessage.Unseated) message));
            case SESSION_CLOSED -> finish(Reasons.of(Reason.Kind.SESSION_ENDED, "the host ended the session"));
            case LEFT_SESSION -> {
                leaveUnconfirmed = false;
                if (request == UNASKED) {
                    finish(Reasons.of(
                            Reason.Kind.REMOVED,
                            ((RouterMessage.Left) message).reason().text()));
                }
            }
            default -> {
                // A notice of the base protocol repeats the request id of whoever caused it, which may be one of ours
                // too.
                if (kind.feature() != null && requests.isPending(request)) {
                    requests.answer(request, message);
                } else if (state != State.CLOSING) {
                    role.onNotice(message);
                }
            }
        }
    }

    synchronized void onWelcome(RouterMessage.Welcome welcome) {
        features = Feature.grant(welcome.features());
        requireNonNull(routes).onWelcome();
        role.onWelcome(new RouterInfo(requireNonNull(address), requireNonNull(peer), welcome, now() - connectedAt));
    }

    private void onRedirect(FleetMessage.Redirect redirect) throws PayloadException {
        if (state != State.OPENING || seat != null) {
            throw new PayloadException("a REDIRECT that answers no request for a seat");
        }
        requireNonNull(routes).follow(redirect);
        moveOn();
    }

    /** Ends the link, unless it is still opening and has another router to try. */
    private void fail(Reason reason) {
        if (hasFallback() && requireNonNull(routes).fallBack()) {
            moveOn();
        } else {
            finish(reason);
        }
    }

    private boolean hasFallback() {
        return state == State.OPENING && seat == null && !movesOn && routes != null && routes.fallbacks() > 0;
    }

    private void moveOn() {
        movesOn = true;
        requireNonNull(call).hangUp();
        wake.run();
    }

    /** The router has refused a call's handshake. */
    synchronized void onTurnedAway(RouterMessage.Failure failure) {
        Farewell farewell = Farewell.of(failure);
        if (outage == null) {
            fail(Reasons.of(failure));
        } else if (farewell == Farewell.ROUTER_FULL || farewell == Farewell.ROUTER_STOPPING) {
            onLost(failure.wording().text(), null);
        } else {
            finish(lost(failure.wording().text(), null));
        }
    }

    private void onFailure(int request, RouterMessage.Failure failure) throws PayloadException {
        if (request > 0) {
            requests.answer(request, failure);
        } else if (request != NO_ANSWER || failure.code() != ErrorCode.TARGET_NOT_FOUND.code()) {
            // A missing target is no failure: the message crossed its MEMBER_LEFT, which the game has been sent.
            fail(Reasons.of(failure));
        }
    }

    /** The socket has ended: with no problem, because the router closed it. */
    synchronized void onEnded(@Nullable IOException problem, boolean allSent) {
        String detail = problem == null ? "it closed the connection" : describe(problem);
        if (peer == null && problem instanceof UntrustedRouterException) {
            fail(Reasons.of(Reason.Kind.UNTRUSTED, "cannot trust " + router() + ": " + detail, problem));
        } else if (peer == null) {
            fail(Reasons.of(Reason.Kind.UNREACHABLE, "cannot reach " + router() + ": " + detail, problem));
        } else if (problem == null && allSent && !leaveUnconfirmed) {
            finish(Reasons.left());
        } else {
            onLost(detail, problem);
        }
    }

    /** The call has failed. With a seat that the router holds, another follows. */
    synchronized void onLost(String detail, @Nullable IOException problem) {
        requireNonNull(call).hangUp();
        if (seat == null || state == State.CLOSING) {
            fail(lost(detail, problem));
        } else if (outage == null) {
            outage = new Reconnect(lost(detail, problem), seat, now());
            role.onInterrupted(outage.cause);
        } else {
            outage.onAttemptFailed(now());
        }
    }

    public synchronized void onResumed() {
        outage = null;
        requests.restartDeadlines(now());
        role.onResumed();
    }

    /** Acts on deadlines that have passed, and returns the nanoseconds until the next. */
    public synchronized long checkDeadlines(long now) {
        // A router that is silent gets only its share of the time, if there are others to try.
        long due = hasFallback()
                ? dialledAt + (deadline - dialledAt) / (requireNonNull(routes).fallbacks() + 1)
                : deadline;
        long wait = state == State.OPENING || state == State.CLOSING ? due - now : Platform.FOREVER;
        if (wait <= 0) {
            String missed = state == State.OPENING
                    ? " did not answer within " + Durations.describe(settings.timeoutNanos())
                    : " had not taken the last messages after " + Durations.describe(settings.closeTimeoutNanos());
            fail(Reasons.of(Reason.Kind.TIMED_OUT, router() + missed));
        } else if (outage != null && outage.nanosLeft(now) <= 0) {
            finish(outage.failure());
        }
        return Math.min(wait, outage == null ? requests.expire(now) : outage.nanosLeft(now));
    }

    /** With no socket open: makes the next call, waits for its time, or ends the link. */
    void carryOn() {
        if (!tryAgain()) {
            try {
                destination.close();
            } finally {
                announceClose(); // Only now, so that the game can host on the same port again straight away.
            }
        }
    }

    private synchronized boolean tryAgain() {
        long now = now();
        long wait = state == State.CLOSED ? 0 : checkDeadlines(now);
        if (state != State.CLOSED && movesOn) {
            movesOn = false;
            flow = new FlowControl(events);
            peer = null;
            features = 0;
            dial(hello());
            return true;
        }
        if (state == State.CLOSED || outage == null || seat == null) {
            return false;
        }
        if (outage.nanosUntilAttempt(now) <= 0) {
            dial(new LinkMessage.Resume(seat.token(), flow.state.taken(), ++attempts));
        } else {
            wake = settings.platform().after(Math.min(wait, outage.nanosUntilAttempt(now)), this::carryOn);
        }
        return true;
    }

    private synchronized void announceClose() {
        Reason reason = requireNonNull(closeReason);
        requests.failAll(reason);
        role.onClosed(reason);
    }

    private Reason lost(String detail, @Nullable IOException problem) {
        return Reasons.of(Reason.Kind.ROUTER_LOST, "lost " + router() + ": " + detail, problem);
    }

    private static String describe(Exception problem) {
        return Objects.requireNonNullElse(problem.getMessage(), problem.toString());
    }

    private String router() {
        return address == null ? "the router" : "the router at " + address;
    }

    private long now() {
        return settings.platform().nanoTime();
    }
}
