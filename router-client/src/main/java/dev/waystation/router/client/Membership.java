package dev.waystation.router.client;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The network's side of a {@link Session}: it takes the seat, and frames what is sent. */
final class Membership<M> implements Link.Role {
    /** The request id of the entry. Its refusal ends the link. */
    private static final int ENTRY_REQUEST = -3;

    /** Makes the event for a message, which is decoded only when the game polls it. */
    interface Arrivals<M> {
        Mailbox.Event<SessionListener<M>> of(Member from, byte[] payload, int size);
    }

    final Link link;
    final Request<SessionListing> joined;
    final Request<Reason> closed;
    final Attendance<M> attendance;
    final Questions questions;

    private final Destination destination;
    private final Settings settings;
    private final Mailbox<SessionListener<M>> mailbox;
    private final Entry entry;
    private final Arrivals<M> arrivals;
    private final FrameHeader outgoing = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
    private @Nullable Greeting greeting;
    private @Nullable SessionInfo stockSeat;
    private boolean signed;
    private volatile @Nullable Invite invite;
    private volatile Duration grace = Duration.ZERO;
    private volatile @Nullable Member self;
    private volatile int maxPayload;

    Membership(
            Settings settings,
            Destination destination,
            Entry entry,
            Mailbox<SessionListener<M>> mailbox,
            Arrivals<M> arrivals) {
        this.settings = settings;
        this.destination = destination;
        this.mailbox = mailbox;
        this.entry = entry;
        this.arrivals = arrivals;
        this.link = new Link(settings, destination, mailbox, this);
        this.attendance = new Attendance<>(mailbox);
        this.questions = new Questions(link, this::onRequestDone);
        this.joined = new Request<>("join", mailbox, this::leave);
        this.closed = new Request<>("close", mailbox);
    }

    void leave() {
        synchronized (link) {
            if (link.isOpen()) {
                link.enqueue(new ClientMessage.Leave(), Link.NO_ANSWER);
                // Only our router is known to answer a client that has already ended its output.
                if (greeting != null && greeting.hasDetails()) {
                    link.expectLeaveConfirmed();
                }
            }
            link.shutDown();
        }
    }

    @Nullable
    Member self() {
        return self;
    }

    @Nullable
    Invite invite() {
        return invite;
    }

    Duration grace() {
        return grace;
    }

    int maxPayload() {
        return maxPayload;
    }

    boolean hasSendRoom() {
        return link.queuedBytes() < settings.sendQueueBytes();
    }

    SendResult send(FrameType kind, int flags, int target, byte[] payload) {
        byte[] body = payload;
        int bodySize = payload.length;
        // Compressing takes long, so it is done without the lock, and not for a message that would be turned away.
        if (payload.length >= Lz4Block.WORTH_COMPRESSING_BYTES
                && admit(kind, target, payload).accepted()) {
            byte[] block = new byte[Lz4Block.maxSize(payload.length)];
            int blockSize = Lz4Block.compress(payload, 0, payload.length, block, 0);
            if (blockSize < payload.length) {
                body = block;
                bodySize = blockSize;
            }
        }
        synchronized (link) {
            SendResult result = admit(kind, target, payload);
            if (result.accepted()) {
                outgoing.init(kind, payload.length).flags(flags).target(target).request(Link.NO_ANSWER);
                if (bodySize < payload.length) {
                    outgoing.compressedBody(bodySize);
                }
                link.enqueue(outgoing.array(), FrameHeader.BYTES);
                link.enqueue(body, bodySize);
            }
            return result;
        }
    }

    private SendResult admit(FrameType kind, int target, byte[] payload) {
        synchronized (link) {
            if (!link.isOpen()) {
                return link.isEnding() ? SendResult.CLOSED : SendResult.NOT_JOINED;
            }
            if (payload.length > maxPayload) {
                throw new MessageTooLargeException(payload.length, maxPayload);
            }
            if (kind == FrameType.SEND_TO && !attendance.has(target)) {
                return SendResult.NO_SUCH_MEMBER;
            }
            return hasSendRoom() ? SendResult.ACCEPTED : SendResult.QUEUE_FULL;
        }
    }

    @Override
    public void onWelcome(Greeting greeting) {
        this.greeting = greeting;
        this.signed = false;
        this.maxPayload = greeting.maxPayload();
        try {
            enter(entry.first(greeting), greeting);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    private void enter(@Nullable ClientMessage request, Greeting router) {
        if (request != null) {
            link.enqueue(request, ENTRY_REQUEST);
        }
        if (!(request instanceof LobbyRequest.AskNonce) && !link.mayMove()) {
            questions.release(router);
        }
    }

    @Override
    public void onNotice(RouterMessage notice) throws PayloadException {
        if (notice instanceof RouterMessage.Registered registered) {
            stockSeat = registered.session();
        } else if (notice instanceof RouterMessage.Joined entered) {
            stockSeat = entered.session();
        } else if (notice instanceof RouterMessage.MemberList list) {
            onMemberList(list.members());
        } else if (notice instanceof LobbyMessage.Nonce nonce) {
            onNonce(nonce);
        } else if (notice instanceof LobbyMessage.Seated seated) {
            onSeated(seated);
        } else if (self == null) {
            throw new PayloadException("a notice before the member list");
        } else {
            attendance.follow(notice);
        }
    }

    private void onNonce(LobbyMessage.Nonce nonce) throws PayloadException {
        Greeting router = requireEntering("NONCE");
        if (signed) {
            throw new PayloadException("a second NONCE");
        }
        signed = true;
        try {
            enter(entry.afterNonce(nonce.nonce()), router);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    private void onMemberList(List<MemberInfo> members) throws PayloadException {
        Greeting router = requireEntering("MEMBER_LIST");
        if (stockSeat == null) {
            throw new PayloadException("a MEMBER_LIST that follows no join");
        }
        List<MemberState> states = new ArrayList<>();
        members.forEach(member -> states.add(MemberState.stock(member)));
        takeSeat(router, Listing.stock(stockSeat), states);
    }

    private void onSeated(LobbyMessage.Seated seated) throws PayloadException {
        Greeting router = requireEntering("SEATED");
        invite = new Invite(destination.forOthers(router.address()), seated.code(), null);
        grace = Duration.ofMillis(seated.graceMillis());
        takeSeat(router, seated.session(), seated.members());
    }

    private Greeting requireEntering(String what) throws PayloadException {
        if (greeting == null || self != null) {
            throw new PayloadException("a " + what + " that follows no join");
        }
        return greeting;
    }

    private void takeSeat(Greeting router, Listing session, List<MemberState> members) throws PayloadException {
        SessionListing listing = new SessionListing(router.address(), session);
        attendance.begin(members, listing.properties());
        self = attendance.member(router.welcome().networkId());
        link.opened();
        questions.release(router);
        mailbox.post(listener -> listener.onJoined(listing));
        joined.succeed(listing);
    }

    @Override
    public void onData(int sender, byte[] payload, int size) throws PayloadException {
        mailbox.post(arrivals.of(attendance.member(sender), payload, size));
    }

    @Override
    public void onInterrupted(Reason reason) {
        if (self != null) {
            mailbox.post(listener -> listener.onInterrupted(reason));
        }
    }

    @Override
    public void onResumed() {
        if (self != null) {
            mailbox.post(SessionListener::onResumed);
        }
    }

    @Override
    public void onRequestDone(Request<?> request) {
        mailbox.post(listener -> listener.onRequestDone(request));
    }

    @Override
    public void onClosed(Reason reason) {
        questions.close(reason);
        mailbox.postLast(listener -> listener.onClosed(reason));
        joined.fail(reason);
        closed.succeed(reason);
    }
}
