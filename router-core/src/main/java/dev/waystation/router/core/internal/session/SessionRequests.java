package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_IN_SESSION;
import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_REGISTERED;
import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.fleet.Advertiser;
import dev.waystation.router.core.internal.fleet.DirectoryLookups;
import dev.waystation.router.core.internal.fleet.Fleet;
import dev.waystation.router.core.internal.fleet.FleetLists;
import dev.waystation.router.core.internal.fleet.Redirector;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.EventLog;
import java.util.Collection;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The sessions as the rest of the core sees them. It reads the requests of greeted players, and hands each on. */
public final class SessionRequests {
    private final LimitsInForce limits;
    private final ControlSender messenger;
    private final SessionRegistry catalog;
    private final Membership usher;
    private final CreateHandler founding;
    private final JoinHandler joining;
    private final OwnerCommands stewardship;
    private final BiFunction<Directory, Consumer<Runnable>, Fleet> enterFleet;
    private @Nullable Fleet fleet;

    public SessionRequests(
            WireString routerId,
            LimitsInForce limits,
            LoopState agenda,
            RandomGenerator random,
            GuessThrottle throttle,
            SeatWatcher watcher,
            ControlSender messenger,
            Counters counters,
            EventLog log) {
        this.limits = limits;
        this.messenger = messenger;
        this.catalog = new SessionRegistry(routerId, agenda);
        this.usher = new Membership(routerId, catalog, watcher, messenger, log);
        this.founding = new CreateHandler(limits, agenda, random, throttle, catalog, usher, counters);
        this.joining = new JoinHandler(throttle, catalog, founding, usher, counters);
        this.stewardship = new OwnerCommands(catalog, joining, usher, messenger);
        this.enterFleet = (directory, coreThread) -> {
            Advertiser own = new Advertiser(directory, routerId, limits);
            DirectoryLookups lookups = new DirectoryLookups(directory, coreThread, agenda, messenger, counters);
            catalog.watch(own);
            own.start(catalog.all(), id -> coreThread.accept(() -> giveWay(id)));
            return new Fleet(
                    directory,
                    new Redirector(
                            directory, own, lookups, catalog, founding, joining, throttle, random, messenger, counters),
                    new FleetLists(catalog, lookups, messenger));
        };
    }

    /** The consumer may be called on any thread, and runs its task on the core's. */
    public Fleet joinFleet(Directory directory, Consumer<Runnable> coreThread) {
        fleet = enterFleet.apply(directory, coreThread);
        return fleet;
    }

    public Optional<Directory> directory() {
        return Optional.ofNullable(fleet).map(Fleet::directory);
    }

    public int count() {
        return catalog.all().size();
    }

    /** Oldest first. A view, so copy it before ending any. */
    public Collection<RouterSession> all() {
        return catalog.all();
    }

    public @Nullable
    RouterSession find(int id) {
        return catalog.byId(id);
    }

    /** What is checked before the payload is read, and what after, is part of the protocol. */
    public void handle(Player player, FrameType kind, FrameHeader header, PayloadReader payload)
            throws RequestRefusedException, PayloadException {
        if (fleet != null && fleet.handle(player, kind, header, payload)) {
            return;
        }
        int request = header.request();
        switch (kind) {
            case HELLO -> throw new RequestRefusedException(ALREADY_REGISTERED, "you have said HELLO already");
            case REGISTER_SESSION -> founding.register(unseated(player), request, ClientMessage.Register.read(payload));
            case JOIN_SESSION -> {
                RouterSession session = joining.requireStockSession(unseated(player), header.session());
                joining.join(player, request, session, ClientMessage.Join.read(header, payload));
            }
            case LIST_SESSIONS -> messenger.send(player, request, new RouterMessage.SessionList(catalog.stockList()));
            case LEAVE_SESSION -> {
                player.requireSession();
                usher.leave(player, request);
            }
            case SET_SESSION_OPEN -> stewardship.setOpen(player, request, ClientMessage.SetOpen.read(header));
            case UNREGISTER_SESSION -> stewardship.unregister(player, request, ClientMessage.Unregister.read(header));
            case REMOVE_MEMBER -> stewardship.remove(player, request, ClientMessage.Remove.read(header, payload));
            case CREATE -> founding.create(unseated(player), request, LobbyRequest.Create.read(payload));
            case ENTER -> joining.enter(unseated(player), request, LobbyRequest.Enter.read(header, payload));
            case QUICK_MATCH -> joining.quickMatch(unseated(player), request, LobbyRequest.QuickMatch.read(payload));
            case FIND -> messenger.send(player, request, catalog.find(LobbyRequest.Find.read(payload)));
            case ASK_NONCE -> messenger.send(player, request, founding.issueNonce(player));
            case SET_SESSION_PROPERTIES ->
                stewardship.setSessionProperties(
                        player,
                        request,
                        LobbyRequest.SetSessionProperties.read(payload).changes());
            case SET_MEMBER_PROPERTIES ->
                stewardship.setMemberProperties(
                        player,
                        request,
                        LobbyRequest.SetMemberProperties.read(payload).changes());
            case BAN -> stewardship.ban(player, request, LobbyRequest.Ban.read(header, payload));
            case HAND_OVER -> stewardship.transferOwnership(player, request, LobbyRequest.HandOver.read(header));
            default -> throw new RequestRefusedException(INVALID_MESSAGE, "only a router sends " + kind);
        }
    }

    /** Takes a player out of its session, if it has one, and tells the other members. */
    public void depart(Player player, LeaveCause cause) {
        usher.depart(player, cause);
    }

    /** Removes a member as its session's owner could. The cause is {@code REMOVED} or {@code BANNED}. */
    public void expel(Player member, LeaveCause cause, WireString reason) {
        usher.expel(member, cause, reason);
    }

    /** Ends a session as its owner could. */
    public void close(RouterSession session) {
        usher.end(session, null, ControlSender.UNASKED);
    }

    /** Tells the other members, unless they know already. */
    public void announce(Player player, Presence presence) {
        usher.announce(player, presence);
    }

    /** Sends a member the answer to a join again, with the session as it now is. */
    public void reintroduce(Player member, int request) throws RequestRefusedException {
        usher.introduce(member.requireSession(), member, request);
    }

    /**
     * Adds a session that {@link RouterSession#save} wrote, and tells nobody. Limits that have been lowered since turn nobody out.
     *
     * @param players gives every member by its network id, without a session
     * @throws PayloadException if a field is wrong; the players that were asked for are then of no further use
     */
    public RouterSession restore(PayloadReader in, IntFunction<@Nullable Player> players) throws PayloadException {
        SessionSettings charter = SessionSettings.restore(in, limits.get(Limit.MAX_GRACE));
        RouterSession session = new RouterSession(charter, limits.get(Limit.SESSION_MEMBERS));
        if (catalog.byId(charter.id()) != null || catalog.byCode(charter.code()) != null) {
            throw new PayloadException(session + " has the id or the code of another");
        }
        session.restore(in, players);
        catalog.add(session);
        return session;
    }

    /** Closes a session whose lasting code has been claimed on another router. */
    private void giveWay(int id) {
        RouterSession session = catalog.byId(id);
        if (session != null && session.settings.code().isLasting()) {
            usher.replace(session);
        }
    }

    public static Player unseated(Player player) throws RequestRefusedException {
        check(player.session == null, ALREADY_IN_SESSION, "you are in a session already; leave it first");
        return player;
    }
}
