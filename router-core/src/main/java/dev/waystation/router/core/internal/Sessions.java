package dev.waystation.router.core.internal;

import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_IN_SESSION;
import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_REGISTERED;
import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.router.core.internal.Refusal.check;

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
import java.util.Collection;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The sessions as the rest of the core sees them. It reads the requests of greeted players, and hands each on. */
final class Sessions {
    private final LimitsInForce limits;
    private final Messenger messenger;
    private final Catalog catalog;
    private final Usher usher;
    private final Founding founding;
    private final Joining joining;
    private final Stewardship stewardship;
    private final BiFunction<Directory, Consumer<Runnable>, Fleet> enterFleet;
    private @Nullable Fleet fleet;

    Sessions(
            WireString routerId,
            LimitsInForce limits,
            Agenda agenda,
            RandomGenerator random,
            GuessThrottle throttle,
            SeatWatcher watcher,
            Messenger messenger,
            Counters counters,
            EventLog log) {
        this.limits = limits;
        this.messenger = messenger;
        this.catalog = new Catalog(routerId, agenda);
        this.usher = new Usher(routerId, catalog, watcher, messenger, log);
        this.founding = new Founding(limits, agenda, random, throttle, catalog, usher, counters);
        this.joining = new Joining(throttle, catalog, founding, usher, counters);
        this.stewardship = new Stewardship(catalog, joining, usher, messenger);
        this.enterFleet = (directory, coreThread) -> {
            Advertiser own = new Advertiser(directory, routerId, limits);
            Lookups lookups = new Lookups(directory, coreThread, agenda, messenger, counters);
            catalog.watch(own);
            own.start(catalog.all(), id -> coreThread.accept(() -> giveWay(id)));
            return new Fleet(
                    directory,
                    new Referrals(
                            directory, own, lookups, catalog, founding, joining, throttle, random, messenger, counters),
                    new FleetLists(catalog, lookups, messenger));
        };
    }

    /** The consumer may be called on any thread, and runs its task on the core's. */
    Fleet joinFleet(Directory directory, Consumer<Runnable> coreThread) {
        fleet = enterFleet.apply(directory, coreThread);
        return fleet;
    }

    Optional<Directory> directory() {
        return Optional.ofNullable(fleet).map(Fleet::directory);
    }

    int count() {
        return catalog.all().size();
    }

    /** Oldest first. A view, so copy it before ending any. */
    Collection<Session> all() {
        return catalog.all();
    }

    @Nullable
    Session find(int id) {
        return catalog.byId(id);
    }

    /** What is checked before the payload is read, and what after, is part of the protocol. */
    void handle(Player player, FrameType kind, FrameHeader header, PayloadReader payload)
            throws Refusal, PayloadException {
        if (fleet != null && fleet.handle(player, kind, header, payload)) {
            return;
        }
        int request = header.request();
        switch (kind) {
            case HELLO -> throw new Refusal(ALREADY_REGISTERED, "you have said HELLO already");
            case REGISTER_SESSION -> founding.register(unseated(player), request, ClientMessage.Register.read(payload));
            case JOIN_SESSION -> {
                Session session = joining.requireStockSession(unseated(player), header.session());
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
            case HAND_OVER -> stewardship.handOver(player, request, LobbyRequest.HandOver.read(header));
            default -> throw new Refusal(INVALID_MESSAGE, "only a router sends " + kind);
        }
    }

    /** Takes a player out of its session, if it has one, and tells the other members. */
    void depart(Player player, LeaveCause cause) {
        usher.depart(player, cause);
    }

    /** Removes a member as its session's owner could. The cause is {@code REMOVED} or {@code BANNED}. */
    void expel(Player member, LeaveCause cause, WireString reason) {
        usher.expel(member, cause, reason);
    }

    /** Ends a session as its owner could. */
    void close(Session session) {
        usher.end(session, null, Messenger.UNASKED);
    }

    /** Tells the other members, unless they know already. */
    void announce(Player player, Presence presence) {
        usher.announce(player, presence);
    }

    /** Sends a member the answer to a join again, with the session as it now is. */
    void reintroduce(Player member, int request) throws Refusal {
        usher.introduce(member.requireSession(), member, request);
    }

    /**
     * Adds a session that {@link Session#save} wrote, and tells nobody. Limits that have been lowered since turn nobody out.
     *
     * @param players gives every member by its network id, without a session
     * @throws PayloadException if a field is wrong; the players that were asked for are then of no further use
     */
    Session restore(PayloadReader in, IntFunction<@Nullable Player> players) throws PayloadException {
        Charter charter = Charter.restore(in, limits.get(Limit.MAX_GRACE));
        Session session = new Session(charter, limits.get(Limit.SESSION_MEMBERS));
        if (catalog.byId(charter.id()) != null || catalog.byCode(charter.code()) != null) {
            throw new PayloadException(session + " has the id or the code of another");
        }
        session.restore(in, players);
        catalog.add(session);
        return session;
    }

    /** Closes a session whose lasting code has been claimed on another router. */
    private void giveWay(int id) {
        Session session = catalog.byId(id);
        if (session != null && session.charter.code().isLasting()) {
            usher.replace(session);
        }
    }

    static Player unseated(Player player) throws Refusal {
        check(player.session == null, ALREADY_IN_SESSION, "you are in a session already; leave it first");
        return player;
    }
}
