package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.TrafficObserver;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.DeferredRequests;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.LinkListener;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The network's side of a {@link Session}: it takes the seat, and turns what arrives into events. */
public final class Membership<M> implements LinkListener {
    /** The request id of the entry. Its refusal ends the link. */
    private static final int ENTRY_REQUEST = -3;

    public final ResumableLink link;
    public final Promise<SessionListing> joined;
    public final Promise<Reason> closed;
    public final MemberTracker<M> members;
    public final DeferredRequests deferred;
    public final MessageSender<M> sender;

    private final InviteAddresses addresses;
    private final EventQueue<SessionListener<M>> events;
    private final JoinRequest joinRequest;
    private final MessageReceiver<M> receiver;
    private @Nullable RouterInfo routerInfo;
    private @Nullable SessionInfo stockSeat;
    private boolean signed;
    private volatile List<Invite> invites = List.of();
    private volatile Duration grace = Duration.ZERO;
    private volatile @Nullable Member self;
    private volatile TrafficObserver<? super M> observer = new TrafficObserver<>() {};

    public Membership(
            ClientSettings settings,
            Destination destination,
            JoinRequest joinRequest,
            EventQueue<SessionListener<M>> events,
            Codec<M> codec) {
        this.addresses = new InviteAddresses(settings.platform(), destination);
        this.events = events;
        this.joinRequest = joinRequest;
        this.link = new ResumableLink(settings, destination, events, this);
        this.members = new MemberTracker<>(events);
        this.sender = new MessageSender<>(link, members, codec, settings.bounds(), () -> observer);
        this.receiver = new MessageReceiver<>(codec, settings.bounds().maxReceivedBytes(), () -> observer);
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

    public List<Invite> invites() {
        return invites;
    }

    public Duration grace() {
        return grace;
    }

    public void observe(TrafficObserver<? super M> watcher) {
        observer = watcher;
    }

    @Override
    public void onConnected(InetSocketAddress router) {
        addresses.onConnected(router);
    }

    @Override
    public void onWelcome(RouterInfo routerInfo) {
        this.routerInfo = routerInfo;
        this.signed = false;
        sender.setRouterLimit(routerInfo.maxPayload());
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
        } else if (notice instanceof LinkMessage.PublicAddresses published) {
            addresses.onPublished(published.router(), link.address());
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
        List<Invite> all = new ArrayList<>();
        addresses
                .all(router.address())
                .forEach(address -> all.add(ApiAccess.get().invite(address, seated.code())));
        invites = List.copyOf(all);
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
    public void onData(FrameHeader header, byte[] bytes, int from, int count) throws PayloadException {
        events.post(receiver.eventFor(members.member(header.sender()), header, bytes, from, count));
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
