package dev.waystation.router.client.internal.session;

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
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.DeferredRequests;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.LinkListener;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The network's side of a {@link Session}: it takes the seat, and frames what is sent. */
public final class Membership<M> implements LinkListener {
    /** The request id of the entry. Its refusal ends the link. */
    private static final int ENTRY_REQUEST = -3;

    /** Makes the event for a message, which is decoded only when the game polls it. */
    public interface Arrivals<M> {
        EventQueue.Event<SessionListener<M>> of(Member from, byte[] payload, int size);
    }

    public final ResumableLink link;
    public final Promise<SessionListing> joined;
    public final Promise<Reason> closed;
    public final MemberTracker<M> members;
    public final DeferredRequests deferred;

    private final Destination destination;
    private final ClientSettings settings;
    private final EventQueue<SessionListener<M>> events;
    private final JoinRequest joinRequest;
    private final Arrivals<M> arrivals;
    private final FrameHeader outgoing = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
    private @Nullable RouterInfo routerInfo;
    private @Nullable SessionInfo stockSeat;
    private boolean signed;
    private volatile @Nullable Invite invite;
    private volatile Duration grace = Duration.ZERO;
    private volatile @Nullable Member self;
    private volatile int maxPayload;

    public Membership(
            ClientSettings settings,
            Destination destination,
            JoinRequest joinRequest,
            EventQueue<SessionListener<M>> events,
            Arrivals<M> arrivals) {
        this.settings = settings;
        this.destination = destination;
        this.events = events;
        this.joinRequest = joinRequest;
        this.arrivals = arrivals;
        this.link = new ResumableLink(settings, destination, events, this);
        this.members = new MemberTracker<>(events);
        this.deferred = new DeferredRequests(link, this::onRequestDone);
        this.joined = new Promise<>("join", events, this::leave);
        this.closed = new Promise<>("close", events);
    }

    public void leave() {
        synchronized (link) {
            if (link.isOpen()) {
                link.enqueue(new ClientMessage.Leave(), ResumableLink.NO_ANSWER);
            }
            // Only our router is known to answer a client that has already ended its output.
            link.shutDown(routerInfo != null && routerInfo.hasDetails());
        }
    }

    @Nullable
    public Member self() {
        return self;
    }

    @Nullable
    public Invite invite() {
        return invite;
    }

    public Duration grace() {
        return grace;
    }

    public int maxPayload() {
        return maxPayload;
    }

    public boolean hasSendRoom() {
        return link.queuedBytes() < settings.sendQueueBytes();
    }

    public SendResult send(FrameType kind, int flags, int target, byte[] payload) {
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
                outgoing.init(kind, payload.length).flags(flags).target(target).request(ResumableLink.NO_ANSWER);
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
                throw ApiAccess.get().tooLarge(payload.length, maxPayload);
            }
            if (kind == FrameType.SEND_TO && !members.has(target)) {
                return SendResult.NO_SUCH_MEMBER;
            }
            return hasSendRoom() ? SendResult.ACCEPTED : SendResult.QUEUE_FULL;
        }
    }

    @Override
    public void onWelcome(RouterInfo routerInfo) {
        this.routerInfo = routerInfo;
        this.signed = false;
        this.maxPayload = routerInfo.maxPayload();
        try {
            enter(joinRequest.first(routerInfo), routerInfo);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    private void enter(@Nullable ClientMessage request, RouterInfo router) {
        if (request != null) {
            link.enqueue(request, ENTRY_REQUEST);
        }
        if (!(request instanceof LobbyRequest.AskNonce) && !link.mayMove()) {
            deferred.release(router);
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
            members.follow(notice);
        }
    }

    private void onNonce(LobbyMessage.Nonce nonce) throws PayloadException {
        RouterInfo router = requireEntering("NONCE");
        if (signed) {
            throw new PayloadException("a second NONCE");
        }
        signed = true;
        try {
            enter(joinRequest.afterNonce(nonce.nonce()), router);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    private void onMemberList(List<MemberInfo> members) throws PayloadException {
        RouterInfo router = requireEntering("MEMBER_LIST");
        if (stockSeat == null) {
            throw new PayloadException("a MEMBER_LIST that follows no join");
        }
        List<MemberState> states = new ArrayList<>();
        members.forEach(member -> states.add(MemberState.stock(member)));
        takeSeat(router, Listing.stock(stockSeat), states);
    }

    private void onSeated(LobbyMessage.Seated seated) throws PayloadException {
        RouterInfo router = requireEntering("SEATED");
        invite = ApiAccess.get().invite(destination.forOthers(router.address()), seated.code());
        grace = Duration.ofMillis(seated.graceMillis());
        takeSeat(router, seated.session(), seated.members());
    }

    private RouterInfo requireEntering(String what) throws PayloadException {
        if (routerInfo == null || self != null) {
            throw new PayloadException("a " + what + " that follows no join");
        }
        return routerInfo;
    }

    private void takeSeat(RouterInfo router, Listing session, List<MemberState> members) throws PayloadException {
        SessionListing listing = ApiAccess.get().listing(router.address(), session);
        this.members.begin(members, listing.properties());
        self = this.members.member(router.welcome().networkId());
        link.opened();
        deferred.release(router);
        events.post(listener -> listener.onJoined(listing));
        joined.succeed(listing);
    }

    @Override
    public void onData(int sender, byte[] payload, int size) throws PayloadException {
        events.post(arrivals.of(members.member(sender), payload, size));
    }

    @Override
    public void onInterrupted(Reason reason) {
        if (self != null) {
            events.post(listener -> listener.onInterrupted(reason));
        }
    }

    @Override
    public void onResumed() {
        if (self != null) {
            events.post(SessionListener::onResumed);
        }
    }

    @Override
    public void onRequestDone(Request<?> request) {
        events.post(listener -> listener.onRequestDone(request));
    }

    @Override
    public void onClosed(Reason reason) {
        deferred.close(reason);
        events.postLast(listener -> listener.onClosed(reason));
        joined.fail(reason);
        closed.succeed(reason);
    }
}
