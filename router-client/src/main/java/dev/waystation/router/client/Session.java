package dev.waystation.router.client;

import static dev.waystation.router.client.internal.link.PendingRequests.expect;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.DeferredRequests;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.session.JoinSequence;
import dev.waystation.router.client.internal.session.Membership;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * This game's seat in one session, from the call that hosts or joins it to its one closed event. Every method is safe
 * from any thread, and only {@link #close} and those named {@code await} block. While 1,024 requests other than writes
 * are unanswered, making another throws {@link IllegalStateException}.
 *
 * @param <M> the type of the messages
 */
public final class Session<M> extends EventSource<SessionListener<M>> {
    private static final int OWN_SESSION = 0;

    private final Membership<M> membership;
    private final ResumableLink link;

    Session(ClientSettings settings, Codec<M> codec, Destination destination, JoinSequence entry) {
        super(settings.newEventQueue());
        this.membership = new Membership<>(settings, destination, entry, events, codec);
        this.link = membership.link;
        entry.start(link);
    }

    /** The outcome of hosting or joining. Cancelling it is the same as {@link #leave}. */
    public Request<SessionListing> joined() {
        return membership.joined.request();
    }

    /** Completes when the session has closed, for whatever reason, and its socket and embedded router are gone. */
    public Request<Reason> closed() {
        return membership.closed.request();
    }

    /**
     * This player.
     *
     * @throws IllegalStateException if hosting or joining has not succeeded
     */
    public Member self() {
        Member self = membership.self();
        if (self == null) {
            throw new IllegalStateException("not in the session yet; wait for onJoined, or for joined()");
        }
        return self;
    }

    /**
     * The members in joining order, this player and any spectators included; empty before joining. The list follows the events that have
     * been polled, so inside a listener it is the membership at the time of that event.
     */
    public List<Member> members() {
        return membership.members.polled.list();
    }

    /** The one of the {@link #members} with this network id. */
    public Optional<Member> member(int id) {
        return Optional.ofNullable(membership.members.polled.find(id));
    }

    /** The one of the {@link #members} who owns the session, if any does. */
    public Optional<Member> owner() {
        return members().stream().filter(Member::isOwner).findAny();
    }

    /** The session's properties as of the events that have been polled. Unmodifiable, in the order of the keys. */
    public Map<String, String> properties() {
        return membership.members.properties();
    }

    /**
     * What to give a friend: the first of the {@link #invites}. For friends beyond the LAN of a router that knows no public
     * address, see {@link Invite#withHost}.
     */
    public Optional<Invite> invite() {
        return invites().stream().findFirst();
    }

    /**
     * An invite for each way to the router, the likeliest first; empty before joining, and on orion2re's router. Its public address
     * comes first, if it knows one. A router on this machine has one for each adapter on which it listens, such as a VPN's.
     */
    public List<Invite> invites() {
        return membership.invites();
    }

    /** How long a member who is away keeps its seat; zero before joining. */
    public Duration grace() {
        return membership.grace();
    }

    /** What to save for {@link Multiplayer#rejoin}. Empty with no grace, and for the host of an embedded router. */
    public Optional<Ticket> ticket() {
        return membership.ticket();
    }

    /** Whether the link is down right now, and being resumed. */
    public boolean isInterrupted() {
        return link.isInterrupted();
    }

    /** The time to the router and back, measured every two seconds or so. Empty at first, and on orion2re's router. */
    public Optional<Duration> roundTrip() {
        return link.roundTrip();
    }

    /**
     * Queues a message for one member, which may be this player. What counts is who is in the session by now, so this is
     * accepted for a member whose join has not been polled yet, and not for one whose leaving has not been.
     *
     * @throws MessageTooLargeException if it is over {@link #maxMessageBytes}
     */
    public SendResult send(int memberId, M message) {
        return membership.sender.send(FrameType.SEND_TO, 0, memberId, message);
    }

    /**
     * Queues a message for those of these members who are in the session. It crosses this player's link once, except on a
     * router from before Waystation 0.2.0, which is sent a copy for each.
     */
    public SendResult send(Collection<Integer> memberIds, M message) {
        return membership.sender.sendToList(memberIds, false, message);
    }

    /** Queues a message for whoever owns the session when it reaches the router, which may be this player. */
    public SendResult sendToOwner(M message) {
        return membership.sender.sendToOwner(message);
    }

    /** Like {@link #broadcast}, but leaves one member out, as for passing on what that member has sent. */
    public SendResult broadcastExcept(int memberId, M message) {
        return membership.sender.sendToList(List.of(memberId), true, message);
    }

    /**
     * Queues a message for all other members. It crosses this player's link once, however many they are.
     *
     * @throws MessageTooLargeException if it is over {@link #maxMessageBytes}
     */
    public SendResult broadcast(M message) {
        return membership.sender.send(FrameType.SEND_BROADCAST, 0, 0, message);
    }

    /** Like {@link #broadcast}, but this player gets the message too, at the same place in the order as the others. */
    public SendResult broadcastIncludingSelf(M message) {
        return membership.sender.send(FrameType.SEND_BROADCAST, FrameHeader.FLAG_INCLUDE_SENDER, 0, message);
    }

    /**
     * The shared map of this name, which is empty until someone writes to it. It is whole when {@code onJoined} comes.
     *
     * @throws IllegalArgumentException if the name is over {@value Protocol#MAX_NAME_BYTES} bytes
     */
    public <V> SharedMap<V> map(String name, Codec<V> codec) {
        return new SharedMap<>(this, membership.store, name, codec);
    }

    /** Starts to collect writes to the {@linkplain #map maps} that take effect together. */
    public Transaction transaction() {
        return new Transaction(membership.store);
    }

    /**
     * The time since the session began, which is the same for all members to within a few milliseconds; zero before
     * joining. It never runs backwards, and runs on while the link or the router is down.
     *
     * @throws UnsupportedOperationException on a router from before Waystation 0.2.0
     */
    public Duration time() {
        return membership.time();
    }

    /**
     * Sends all other members the newest value of something, such as a position, over UDP where that gets through. It replaces
     * the key's older value wherever that still waits, so none ever follows a newer one, and the last always arrives, also for
     * members who join later. It arrives in {@link SessionListener#onMessage}, outside the order of reliable messages.
     *
     * @param key any number; each member's keys are its own
     * @throws MessageTooLargeException if it is over 1,150 bytes
     * @throws IllegalStateException if this player has 1,024 other keys; see {@link #forgetLatest}
     */
    public SendResult broadcastLatest(int key, M message) {
        return membership.datagrams.send(OptionalInt.empty(), OptionalInt.of(key), message);
    }

    /** Like {@link #broadcastLatest}, for one member. Each recipient's keys are apart from the others', and from broadcast ones. */
    public SendResult sendLatest(int memberId, int key, M message) {
        return membership.datagrams.send(OptionalInt.of(memberId), OptionalInt.of(key), message);
    }

    /** Frees a key, for all its recipients. Its last value may then never arrive, and nobody is told. */
    public void forgetLatest(int key) {
        membership.datagrams.forget(key);
    }

    /**
     * Sends all other members a message that arrives at most once and in any order, such as a footstep.
     *
     * @throws MessageTooLargeException if it is over 1,150 bytes
     */
    public SendResult broadcastUnreliable(M message) {
        return membership.datagrams.send(OptionalInt.empty(), OptionalInt.empty(), message);
    }

    /** Like {@link #broadcastUnreliable}, for one member. */
    public SendResult sendUnreliable(int memberId, M message) {
        return membership.datagrams.send(OptionalInt.of(memberId), OptionalInt.empty(), message);
    }

    /** Cheap enough for every frame. The link is measured closely from the first call until five seconds after the last. */
    public LinkQuality linkQuality() {
        return membership.datagrams.quality();
    }

    /** The largest encoded message that the router, the session and this game allow; 0 before the router has answered. */
    public int maxMessageBytes() {
        return membership.sender.maxMessageBytes();
    }

    /** How many bytes have been accepted but not yet handed to the socket. A stall shows in {@link #linkQuality}, not here. */
    public long queuedBytes() {
        return link.queuedBytes();
    }

    /**
     * Blocks while sending would give {@link SendResult#QUEUE_FULL}.
     *
     * @return false if the time ran out
     */
    public boolean awaitSendRoom(Duration timeout) throws InterruptedException {
        return events.platform.await(
                link, () -> link.isEnding() || membership.sender.hasRoom(), Durations.nanos(timeout));
    }

    /** For the owner: stops anyone from joining, and takes the session off the lists. */
    @CanIgnoreReturnValue
    public Request<Session<M>> lock() {
        return command("lock the session", router -> new ClientMessage.SetOpen(OWN_SESSION, false), () -> {});
    }

    /** For the owner: lets players join again. */
    @CanIgnoreReturnValue
    public Request<Session<M>> unlock() {
        return command("unlock the session", router -> new ClientMessage.SetOpen(OWN_SESSION, true), () -> {});
    }

    /**
     * For the owner: removes a member, whose session closes with this reason. It may join again unless the session is
     * locked.
     *
     * @throws IllegalArgumentException if the reason is over {@value Protocol#MAX_REASON_BYTES} bytes
     */
    @CanIgnoreReturnValue
    public Request<Session<M>> remove(int memberId, String reason) {
        WireString words = WireString.of("reason", reason, Protocol.MAX_REASON_BYTES);
        return command("remove member " + memberId, router -> new ClientMessage.Remove(memberId, words), () -> {});
    }

    /**
     * For the owner: removes a member, and shuts out its {@linkplain Member#account account} for as long as the session
     * lasts. Without an account it is the address, which also keeps out newcomers who share it, as at a LAN party.
     *
     * @throws IllegalArgumentException if the reason is over {@value Protocol#MAX_REASON_BYTES} bytes
     */
    @CanIgnoreReturnValue
    public Request<Session<M>> ban(int memberId, String reason) {
        WireString words = WireString.of("reason", reason, Protocol.MAX_REASON_BYTES);
        return lobbyCommand("ban member " + memberId, "bans", new LobbyRequest.Ban(memberId, words));
    }

    /** For the owner: makes another member the owner. An orion2re client cannot become one. */
    @CanIgnoreReturnValue
    public Request<Session<M>> handOver(int memberId) {
        return lobbyCommand("hand over to member " + memberId, "changes of owner", new LobbyRequest.HandOver(memberId));
    }

    /**
     * For the owner: sets these properties of the session in one step, and keeps the others. An empty value removes its key.
     *
     * @throws IllegalArgumentException if they are more than {@linkplain SessionOptions#property a session can have}
     */
    @CanIgnoreReturnValue
    public Request<Session<M>> setProperties(Map<String, String> changes) {
        LobbyRequest request = new LobbyRequest.SetSessionProperties(PropertySet.of(changes));
        return lobbyCommand("set the session's properties", "properties", request);
    }

    /** Like {@link #setProperties}, for this player's own {@linkplain Member#properties properties}. Any member may. */
    @CanIgnoreReturnValue
    public Request<Session<M>> setPlayerProperties(Map<String, String> changes) {
        LobbyRequest request = new LobbyRequest.SetMemberProperties(PropertySet.of(changes));
        return lobbyCommand("set your properties", "properties", request);
    }

    /** For the owner: closes the session for every member, after what has been sent so far. */
    @CanIgnoreReturnValue
    public Request<Session<M>> end() {
        Reason ended = Reasons.of(Reason.Kind.SESSION_ENDED, "you ended the session");
        return command(
                "end the session", router -> new ClientMessage.Unregister(OWN_SESSION), () -> link.finish(ended));
    }

    private Request<Session<M>> lobbyCommand(String what, String needs, LobbyRequest request) {
        return command(what, router -> router.requireLobby(needs, request), () -> {});
    }

    private Request<Session<M>> command(String what, DeferredRequests.Wording wording, Runnable onSuccess) {
        return membership.deferred.ask(new Promise<>(what, events), wording, answer -> {
            expect(RouterMessage.Ok.class, answer);
            onSuccess.run();
            return this;
        });
    }

    /** Sets who watches this session's messages, in place of any earlier observer. */
    public void observe(TrafficObserver<? super M> observer) {
        membership.observe(observer);
    }

    /**
     * Starts to leave, or breaks off hosting or joining, and returns at once. What is queued is still sent, within the
     * {@linkplain Multiplayer.Builder#closeTimeout close timeout}; then an embedded router stops, and the closed event
     * follows. Events that had arrived can still be polled. Leaving never resumes: while the link is down it is
     * immediate, and the reason says that the last messages may be lost.
     */
    public void leave() {
        membership.leave();
    }

    /**
     * {@linkplain #leave Leaves} and blocks until that is done, so that the program can exit without losing its last
     * messages. Safe from any thread, inside a listener, and more than once.
     */
    @Override
    public void close() {
        leave();
        membership.closed.awaitQuietly();
    }
}
