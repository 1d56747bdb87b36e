package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.lane.LinkWindow;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Applicant;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.client.TrafficObserver;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.lane.Lane;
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
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The network's side of a {@link Session}: it takes the seat, and turns what arrives into events. */
public final class Membership<M> implements LinkListener {

    public final ResumableLink link;
    public final Promise<SessionListing> joined;
    public final Promise<Reason> closed;
    public final MemberTracker<M> members;
    public final DeferredRequests deferred;
    public final MessageSender<M> sender;
    public final StoreReplica store;
    public final LaneSender<M> datagrams;

    private volatile InviteAddresses addresses;
    private final EventQueue<SessionListener<M>> events;
    private final ClientSettings settings;
    private final JoinSequence entry;
    private final SessionClock clock = new SessionClock();
    private final MessageReceiver<M> receiver;
    private final @Nullable Standby standby;

    /** Null unless the session outlives its router. */
    private @Nullable Recovery recovery;

    private @Nullable RouterInfo routerInfo;
    private @Nullable SessionInfo stockSeat;

    private @Nullable InviteCode code;
    private volatile List<Invite> invites = List.of();
    private volatile Duration grace = Duration.ZERO;
    private volatile @Nullable Member self;
    private volatile TrafficObserver<? super M> observer = new TrafficObserver<>() {};

    public Membership(
            ClientSettings settings,
            Destination destination,
            JoinSequence entry,
            EventQueue<SessionListener<M>> events,
            Codec<M> codec) {
        this.addresses = new InviteAddresses(settings.platform(), destination);
        this.events = events;
        this.standby = destination instanceof Standby own ? own : null;
        this.settings = settings;
        this.entry = entry;
        this.link = new ResumableLink(settings, destination, events, this);
        this.members = new MemberTracker<>(events);
        this.sender = new MessageSender<>(link, members, codec, settings.bounds(), () -> observer);
        this.receiver = new MessageReceiver<>(codec, settings.bounds().maxReceivedBytes(), () -> observer);
        this.datagrams = new LaneSender<>(link, members, sender, receiver, codec, () -> observer);
        this.deferred = new DeferredRequests(link, this::onRequestDone);
        this.store =
                new StoreReplica(deferred, events, sender, settings.bounds().waitingBytes());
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

    /** It names the successors too, where a game that has crashed may find the session by then. */
    public Optional<Ticket> ticket() {
        synchronized (link) {
            return link.ticket().map(secret -> ApiAccess.get().ticket(orSuccessors(link.home(), true), secret));
        }
    }

    private RouterAddress orSuccessors(RouterAddress router, boolean ofPlayers) {
        return recovery == null ? router : recovery.orSuccessors(router, ofPlayers);
    }

    public Duration grace() {
        return grace;
    }

    public Duration time() {
        if (self != null && !clock.isStarted()) {
            throw new UnsupportedOperationException(
                    "this router keeps no clock; Waystation does from version 0.2.0 on");
        }
        return self == null
                ? Duration.ZERO
                : Duration.ofNanos(clock.time(settings.platform().nanoTime()));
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
        sender.setRouter(routerInfo);
        // Requests follow the join before it is known whether a successor may ask for them.
        link.keepSentFrom(0);
        if (standby != null && routerInfo.grants(Feature.SURVIVAL)) {
            standby.offer(link);
        }
        try {
            entry.onWelcome(link, routerInfo);
            pipeline(routerInfo);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    /** The game's own requests follow the request for a seat at once, unless the link may yet start over. */
    private void pipeline(RouterInfo router) {
        if (entry.isSent() && !link.mayMove() && !entry.mayFindOwnSeat()) {
            deferred.release(router);
        }
    }

    @Override
    public boolean onPulse(int routerClock, long roundTripNanos, long now) {
        return clock.onPulse(routerClock, roundTripNanos, now);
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
        } else if (notice instanceof SurvivalMessage.Surviving surviving) {
            requireEntering("SURVIVING");
            recovery = new Recovery(surviving, link, settings, entry.credentials, standby, clock, this::onMoved);
            sender.onRecipients(recovery.log::onRecipientsChanged);
        } else if (notice instanceof StateMessage state) {
            onState(state);
        } else if (self == null) {
            throw new PayloadException("a notice before the member list");
        } else {
            members.follow(notice);
            if (notice instanceof LobbyMessage.Departed departed) {
                lane().onMemberLeft(departed.member());
            } else if (notice instanceof RouterMessage.MemberLeft left) {
                lane().onMemberLeft(left.member().id());
            }
        }
    }

    private void onNonce(LobbyMessage.Nonce nonce) throws PayloadException {
        RouterInfo router = requireEntering("NONCE");
        try {
            entry.onNonce(link, router, nonce.nonce());
            pipeline(router);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    @Override
    public List<byte[]> onEvent(byte[] payload) throws PayloadException {
        if (recovery == null || self == null) {
            return LinkListener.super.onEvent(payload);
        }
        PayloadReader in = new PayloadReader(payload);
        Event event = in.finish(Event.read(in));
        List<byte[]> notices = recovery.onEvent(event);
        if (event.lineup() != null) {
            makeInvites();
        }
        return notices;
    }

    @Override
    public boolean outlivesRouter() {
        return recovery != null && recovery.isPossible();
    }

    private void onMoved(RouterInfo router, InviteAddresses there, SurvivalMessage.Moved moved) {
        routerInfo = router;
        sender.setRouter(router);
        clock.start(
                moved.timeMicros(),
                moved.pulseClock(),
                router.roundTripNanos(),
                settings.platform().nanoTime());
        grace = Duration.ofMillis(moved.graceMillis());
        addresses = there;
        code = moved.code();
        makeInvites();
    }

    /** In a fleet each names other routers too, so that it outlives this one. */
    private void makeInvites() {
        RouterAddress dialled = Objects.requireNonNull(routerInfo).address();
        invites = addresses.invites(dialled, Objects.requireNonNull(code), address -> orSuccessors(address, false));
    }

    private void onState(StateMessage notice) throws PayloadException {
        if (recovery != null && notice instanceof StateMessage.Changes changes) {
            recovery.log.onStoreChanged(changes.entries());
        }
        if (notice instanceof StateMessage.Changes changes && self != null) {
            store.post(changes.entries(), members.member(changes.by()));
        } else if (notice instanceof StateMessage.Changes part) {
            store.load(part.entries());
            link.noteProgress();
        } else if (notice instanceof StateMessage.SessionDetails details) {
            long roundTrip = requireEntering("SESSION_DETAILS").roundTripNanos();
            clock.start(
                    details.timeMicros(),
                    details.pulseClock(),
                    roundTrip,
                    settings.platform().nanoTime());
            link.probe();
            sender.setRules(details.rules());
            details.members().forEach(members::expect);
        } else if (notice instanceof StateMessage.Details details) {
            members.expect(details.member());
        } else if (notice instanceof StateMessage.YourSeat seat) {
            requireEntering("YOUR_SEAT");
            entry.onOwnSeat(link, new LinkMessage.Rejoin(seat.ticket(), settings.build()));
        } else if (notice instanceof StateMessage.Applicant applicant) {
            onApplicant(ApiAccess.get().member(applicant.member(), applicant.details()));
        }
    }

    private void onApplicant(Member player) {
        Applicant applicant = ApiAccess.get()
                .applicant(
                        player,
                        answer -> deferred.write(
                                new Promise<>("answer " + player, events), true, router -> answer, done -> player));
        events.post(MemberTracker.bytesOf(player.properties()), listener -> listener.onApplicant(applicant));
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

        code = seated.code();
        makeInvites();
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
        Member seated = this.members.member(recovery == null ? router.welcome().networkId() : recovery.self);
        self = seated;
        sender.setSelf(seated);
        if (recovery == null) {
            link.keepSentFrom(Long.MAX_VALUE);
            Optional.ofNullable(standby).ifPresent(Standby::dismiss);
        }
        datagrams.lane = new Lane<>(link, router, events, datagrams);
        link.opened();
        deferred.release(router);
        events.post(listener -> listener.onJoined(listing));
        joined.succeed(listing);
    }

    @Override
    public void onData(FrameHeader header, byte[] bytes, int from, int count) throws PayloadException {
        if (recovery == null || recovery.log.add(header, bytes, from, count)) {
            events.post(receiver.eventFor(members.member(header.sender()), header, bytes, from, count));
        }
    }

    @Override
    public void onLaneFrame(FrameType kind, FrameHeader header, byte[] payload) throws PayloadException {
        if (self == null) {
            throw new PayloadException("a " + kind + " before the member list");
        }
        lane().onFrame(kind, header, payload);
    }

    @Override
    public long takeTurn(LinkWindow.Outgoing stream, long now) {
        if (standby != null) {
            standby.update(link, now);
        }
        return lane().takeTurn(stream, now);
    }

    @Override
    public boolean hasUnsettledValues() {
        return lane().hasUnsettledValues();
    }

    private Lane<SessionListener<M>> lane() {
        return Objects.requireNonNull(datagrams.lane);
    }

    @Override
    public void onInterrupted(Reason reason) {
        if (self != null) {
            lane().onSocketLost();
            events.post(listener -> listener.onInterrupted(reason));
            Optional.ofNullable(recovery).ifPresent(Recovery::onInterrupted);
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
        if (self != null) {
            lane().onSocketLost();
        }
        deferred.close(reason);
        events.postLast(listener -> listener.onClosed(reason));
        joined.fail(reason);
        closed.succeed(reason);
    }
}
