package dev.waystation.router.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.ErrorCode;
import dev.waystation.protocol.internal.Feature;
import dev.waystation.protocol.internal.FrameDecoder;
import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.protocol.internal.PayloadException;
import dev.waystation.protocol.internal.PayloadReader;
import dev.waystation.protocol.internal.RouterMessage;
import dev.waystation.protocol.internal.WireException;
import dev.waystation.router.client.internal.Conversation;
import dev.waystation.router.client.internal.Platform;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The life of one connection to a router: greeting, requests, deadlines and the one way in which it ends. It owns no
 * socket, thread or clock. Its monitor also guards its {@link Role}.
 */
final class Link implements Conversation {
    /** What the connection is for. Called with the link's monitor held, so it never runs the game's code. */
    interface Role {
        void onWelcome(Greeting greeting);

        /** A message that answers none of this link's requests. */
        default void onNotice(RouterMessage notice) throws PayloadException {}

        default void onData(int sender, byte[] payload) throws PayloadException {}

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
    static final int NO_ANSWER = -1;

    private static final int HELLO_REQUEST = -2;

    /** A router's last ERROR, and the LEFT_SESSION of a removal, answer no request. */
    private static final int UNASKED = 0;

    private final Settings settings;
    private final Destination destination;
    private final Mailbox<?> mailbox;
    private final Role role;
    private final FrameDecoder decoder;
    private final Outbox outbox = new Outbox();
    private final PendingRequests requests;
    private Runnable wake = () -> {};
    private State state = State.OPENING;
    private long deadline;
    private @Nullable RouterAddress address;
    private @Nullable InetSocketAddress peer;
    private long connectedAt;
    private boolean welcomed;
    private int features;
    private boolean leaveUnconfirmed;
    private @Nullable Reason closeReason;

    Link(Settings settings, Destination destination, Mailbox<?> mailbox, Role role) {
        this.settings = settings;
        this.destination = destination;
        this.mailbox = mailbox;
        this.role = role;
        this.decoder = new FrameDecoder(settings.maxIncomingBytes(), this::onFrame);
        this.requests = new PendingRequests(settings.timeoutNanos(), role::onRequestDone);
    }

    synchronized void start() {
        deadline = now() + settings.timeoutNanos();
        wake = settings.platform().dial(this);
        mailbox.onRoom(wake);
        enqueue(new ClientMessage.Hello(settings.playerName(), FrameHeader.VERSION, Feature.all()), HELLO_REQUEST);
    }

    /** Ends the opening deadline. */
    synchronized void opened() {
        if (state == State.OPENING) {
            state = State.OPEN;
        }
    }

    synchronized boolean isOpen() {
        return state == State.OPEN;
    }

    synchronized boolean isEnding() {
        return state == State.CLOSING || state == State.CLOSED;
    }

    @CanIgnoreReturnValue
    synchronized <T> Request<T> ask(Request<T> request, ClientMessage message, PendingRequests.Answer<T> answer) {
        if (isEnding()) {
            request.fail(closeReason == null ? Reason.left() : closeReason);
        } else {
            enqueue(message, requests.add(request, answer, now()));
            wake.run(); // A driver that waits on a full socket must still learn of the new deadline.
        }
        return request;
    }

    synchronized void enqueue(ClientMessage message, int requestId) {
        FrameHeader frame = message.toFrame().request(requestId);
        enqueue(frame.array(), frame.frameSize());
    }

    synchronized void enqueue(byte[] bytes, int count) {
        boolean wasIdle = outbox.size() == 0;
        outbox.append(bytes, count);
        if (wasIdle) {
            wake.run();
        }
    }

    synchronized long queuedBytes() {
        return outbox.size();
    }

    /** A close from the router then counts as a clean leave only after LEFT_SESSION: it may have closed long before. */
    synchronized void expectLeaveConfirmed() {
        leaveUnconfirmed = true;
    }

    /** Begins to close at this game's wish. */
    synchronized void shutDown() {
        if (state == State.OPENING) {
            finish(Reason.cancelled());
        } else if (state == State.OPEN) {
            state = State.CLOSING;
            deadline = now() + settings.closeTimeoutNanos();
            wake.run();
            notifyAll();
        }
    }

    /** Ends the connection now. The first reason stands. */
    synchronized void finish(Reason reason) {
        if (state != State.CLOSED) {
            state = State.CLOSED;
            closeReason = reason;
            outbox.clear();
            wake.run();
            notifyAll();
        }
    }

    @Override
    public @Nullable RouterAddress prepare() {
        try {
            RouterAddress opened = isFinished() ? null : destination.open();
            synchronized (this) {
                address = opened;
            }
            return opened;
        } catch (IOException | RuntimeException e) {
            finish(new Reason(Reason.Kind.CANNOT_HOST, "cannot host: " + describe(e), e));
            return null;
        }
    }

    @Override
    public synchronized void connected(InetSocketAddress router) {
        peer = router;
        connectedAt = now();
    }

    @Override
    public synchronized boolean wantsInput() {
        return state != State.OPEN || !mailbox.isFull();
    }

    /** Decompresses without the monitor, so that a large message does not hold up a sender. */
    @Override
    public void received(byte[] bytes, int from, int count) {
        try {
            decoder.feed(bytes, from, count);
        } catch (WireException e) {
            finish(new Reason(Reason.Kind.PROTOCOL_ERROR, "cannot understand the router: " + e.getMessage()));
        }
    }

    private synchronized void onFrame(Kind kind, FrameHeader header, byte[] payload) throws WireException {
        if (state == State.CLOSED) {
            return;
        }
        if (kind == Kind.GAME_DATA) {
            if (state != State.CLOSING) {
                role.onData(header.sender(), payload);
            }
            return;
        }
        kind.requireGranted(features);
        RouterMessage message = RouterMessage.read(kind, header, new PayloadReader(payload));
        int request = header.request();
        switch (kind) {
            case WELCOME -> onWelcome((RouterMessage.Welcome) message);
            case ERROR -> onFailure(request, (RouterMessage.Failure) message);
            case OK, SESSION_LIST -> requests.answer(request, message);
            case SESSION_CLOSED -> finish(new Reason(Reason.Kind.SESSION_ENDED, "the host ended the session"));
            case LEFT_SESSION -> {
                leaveUnconfirmed = false;
                if (request == UNASKED) {
                    finish(new Reason(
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

    private void onWelcome(RouterMessage.Welcome welcome) throws PayloadException {
        if (welcomed || address == null || peer == null) {
            throw new PayloadException("a second WELCOME");
        }
        welcomed = true;
        features = welcome.features();
        if (Feature.NO_LINKED_BLOCKS.isIn(welcome.features())) {
            decoder.dropHistory();
        }
        role.onWelcome(new Greeting(address, peer, welcome, now() - connectedAt));
    }

    private void onFailure(int request, RouterMessage.Failure failure) throws PayloadException {
        if (request > 0) {
            requests.answer(request, failure);
        } else if (request != NO_ANSWER || failure.code() != ErrorCode.TARGET_NOT_FOUND.code()) {
            // A missing target is no failure: the message crossed its MEMBER_LEFT, which the game has been sent.
            finish(Reason.of(failure));
        }
    }

    @Override
    public synchronized void takeOutput(ByteBuffer into) {
        outbox.moveTo(into);
        notifyAll();
    }

    @Override
    public synchronized boolean isOutputComplete() {
        return state == State.CLOSING && outbox.size() == 0;
    }

    @Override
    public synchronized void ended(@Nullable IOException problem) {
        String detail = problem == null ? "it closed the connection" : describe(problem);
        if (peer == null) {
            finish(new Reason(Reason.Kind.UNREACHABLE, "cannot reach " + router() + ": " + detail, problem));
        } else if (problem == null && isOutputComplete() && !leaveUnconfirmed) {
            finish(Reason.left());
        } else {
            finish(new Reason(Reason.Kind.ROUTER_LOST, "lost " + router() + ": " + detail, problem));
        }
    }

    @Override
    public synchronized long checkDeadlines() {
        long now = now();
        long wait = state == State.OPENING || state == State.CLOSING ? deadline - now : Platform.FOREVER;
        if (wait > 0) {
            return Math.min(wait, requests.expire(now));
        }
        String missed = state == State.OPENING
                ? " did not answer within " + Durations.describe(settings.timeoutNanos())
                : " had not taken the last messages after " + Durations.describe(settings.closeTimeoutNanos());
        finish(new Reason(Reason.Kind.TIMED_OUT, router() + missed));
        return Platform.FOREVER;
    }

    @Override
    public synchronized boolean isFinished() {
        return state == State.CLOSED;
    }

    /** The game hears of the close only now, so that it can host on the same port again straight away. */
    @Override
    public void release() {
        try {
            destination.close();
        } finally {
            announceClose();
        }
    }

    private synchronized void announceClose() {
        // Only an Error on the driver's thread, such as running out of memory, gets here without a reason.
        Reason reason =
                closeReason == null ? new Reason(Reason.Kind.ROUTER_LOST, "the connection failed") : closeReason;
        finish(reason);
        requests.failAll(reason);
        role.onClosed(reason);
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
