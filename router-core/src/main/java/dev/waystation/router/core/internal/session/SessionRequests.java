package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_IN_SESSION;
import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_REGISTERED;
import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The sessions as the rest of the core sees them. It reads the requests of greeted players, and hands each on. */
public final class SessionRequests {
    /** Takes over some of the requests, as a fleet does. */
    public interface Interceptor {
        /** Returns false, having read nothing, for a request that it leaves to this router. */
        boolean handle(Player player, FrameType kind, FrameHeader header, PayloadReader payload)
                throws RequestRefusedException, PayloadException;
    }

    private static final Set<FrameType> NEED_ACCOUNT = EnumSet.of(
            FrameType.REGISTER_SESSION,
            FrameType.JOIN_SESSION,
            FrameType.CREATE,
            FrameType.ENTER,
            FrameType.QUICK_MATCH);

    public final SessionRegistry registry;
    public final CreateHandler creates;
    public final JoinHandler joins;
    public final SignInHandler signIns;
    public final Journals journals;
    final Seating seating;

    private final LimitsInForce limits;
    private final ControlSender control;

    private final Membership membership;
    private final Introductions introductions;
    private final OwnerCommands ownerCommands;
    private final StoreRequests stores;
    private Interceptor interceptor = (player, kind, header, payload) -> false;

    public SessionRequests(
            WireString routerId,
            LimitsInForce limits,
            LoopState loop,
            RandomGenerator random,
            GuessThrottle throttle,
            Connections connections,
            Seating seating,
            ControlSender control,
            Journals journals,
            Counters counters,
            EventLog log) {
        this.journals = journals;
        this.limits = limits;
        this.control = control;
        this.registry = new SessionRegistry(routerId, loop);
        this.seating = seating;
        this.introductions = new Introductions(routerId, loop, seating, control);
        this.signIns = new SignInHandler(loop, connections, seating, throttle);
        this.stores = new StoreRequests(loop, control, counters);
        this.membership = new Membership(introductions, registry, seating, control, journals, log);
        this.creates =
                new CreateHandler(limits, loop, random, throttle, registry, membership, seating, journals, counters);
        this.joins = new JoinHandler(throttle, registry, creates, membership, introductions, control, counters);
        this.ownerCommands = new OwnerCommands(registry, joins, membership, control);
    }

    public void intercept(Interceptor interceptor) {
        this.interceptor = interceptor;
    }

    public int count() {
        return registry.all().size();
    }

    /** Oldest first. A view, so copy it before ending any. */
    public Collection<RouterSession> all() {
        return registry.all();
    }

    public @Nullable RouterSession find(int id) {
        return registry.byId(id);
    }

    /** What is checked before the payload is read, and what after, is part of the protocol. */
    public void handle(Player player, FrameType kind, FrameHeader header, PayloadReader payload)
            throws RequestRefusedException, PayloadException {
        if (NEED_ACCOUNT.contains(kind)) {
            signIns.requireAccount(player);
        }
        if (interceptor.handle(player, kind, header, payload)) {
            return;
        }
        int request = header.request();
        switch (kind) {
            case HELLO -> throw new RequestRefusedException(ALREADY_REGISTERED, "you have said HELLO already");
            case REGISTER_SESSION -> creates.register(unseated(player), request, ClientMessage.Register.read(payload));
            case JOIN_SESSION -> {
                RouterSession session = joins.requireStockSession(unseated(player), header.session());
                joins.join(player, request, session, ClientMessage.Join.read(header, payload));
            }
            case LIST_SESSIONS ->
                control.sendList(player, request, new RouterMessage.SessionList(registry.stockList(player)));
            case LEAVE_SESSION -> {
                player.requireSession();
                membership.leave(player, request);
            }
            case SET_SESSION_OPEN -> ownerCommands.setOpen(player, request, ClientMessage.SetOpen.read(header));
            case UNREGISTER_SESSION -> ownerCommands.unregister(player, request, ClientMessage.Unregister.read(header));
            case REMOVE_MEMBER -> ownerCommands.remove(player, request, ClientMessage.Remove.read(header, payload));
            case CREATE -> creates.create(unseated(player), request, LobbyRequest.Create.read(payload));
            case ENTER -> joins.enter(unseated(player), request, LobbyRequest.Enter.read(header, payload));
            case QUICK_MATCH -> joins.quickMatch(unseated(player), request, LobbyRequest.QuickMatch.read(payload));
            case FIND -> control.sendList(player, request, registry.find(LobbyRequest.Find.read(payload)));
            case ASK_NONCE -> control.send(player, request, creates.issueNonce(player));
            case SET_SESSION_PROPERTIES ->
                ownerCommands.setSessionProperties(
                        player,
                        request,
                        LobbyRequest.SetSessionProperties.read(payload).changes());
            case SET_MEMBER_PROPERTIES ->
                ownerCommands.setMemberProperties(
                        player,
                        request,
                        LobbyRequest.SetMemberProperties.read(payload).changes());
            case BAN -> ownerCommands.ban(player, request, LobbyRequest.Ban.read(header, payload));
            case HAND_OVER -> ownerCommands.transferOwnership(player, request, LobbyRequest.HandOver.read(header));
            case ENTRY_OPTIONS -> {
                StateRequest.EntryOptions options = StateRequest.EntryOptions.read(payload);
                unseated(player).options = options.withRunsRouter(options.runsRouter() && journals.isOwnGame(player));
            }
            case SIGN_IN -> signIns.signIn(unseated(player), StateRequest.SignIn.read(payload));
            case SURVIVE -> unseated(player).survive = payload.finish(SurvivalRequest.Survive.read(payload));
            case STANDBY -> {
                player.standby = SurvivalRequest.Standby.read(payload).router();
                if (player.session != null && player.session.journal() != null) {
                    player.session.requireJournal().noteChange();
                }
            }
            case ADMIT -> ownerCommands.answerApplicant(player, request, StateRequest.Admit.read(header, payload));
            case TRANSACT -> stores.transact(player, request, StateRequest.Transact.read(payload));
            case RECIPIENTS ->
                player.setRecipients(
                        StateRequest.Recipients.read(payload).members(), player.requireSession().memberLimit);
            default -> throw new RequestRefusedException(INVALID_MESSAGE, "only a router sends " + kind);
        }
    }

    /** Takes a player out of its session, if it has one, and tells the other members. */
    public void depart(Player player, LeaveCause cause) {
        membership.depart(player, cause);
    }

    /** Removes a member as its session's owner could. The cause is {@code REMOVED} or {@code BANNED}. */
    public void expel(Player member, LeaveCause cause, WireString reason) {
        membership.expel(member, cause, reason);
    }

    public @Nullable RouterSession find(InviteCode code) {
        return registry.byCode(code);
    }

    /** Ends a session as its owner could. */
    public void close(RouterSession session) {
        membership.end(session, null, ControlSender.UNASKED);
    }

    public void close(RouterSession session, WireString reason) {
        membership.end(session, ControlSender.UNASKED, new RouterMessage.SessionClosed(session.id, 0, reason));
    }

    /** Tells the other members, unless they know already. */
    public void announce(Player player, Presence presence) {
        membership.announce(player, presence);
    }

    /** For each tick while a player is away. */
    public void checkAbsence(Player player, long nanosAway) {
        membership.checkAbsence(player, nanosAway);
    }

    /** Puts a rejoin off, having changed nothing, while there is no room for its answer. */
    public void requireRoomToReintroduce(Player member) throws RequestRefusedException {
        introductions.requireRoom(member.requireSession(), member);
    }

    /** Sends a member the answer to a join again, with the session as it now is. */
    public void reintroduce(Player member, int request) throws RequestRefusedException {
        membership.reintroduce(member.requireSession(), member, request);
    }

    /**
     * Adds a session that {@link RouterSession#save} wrote, and tells nobody. Limits that have been lowered since turn nobody out.
     *
     * @param players gives every member by its network id, without a session
     * @throws PayloadException if a field is wrong; the players that were asked for are then of no further use
     */
    public RouterSession restore(PayloadReader in, IntFunction<@Nullable Player> players) throws PayloadException {
        SessionSettings settings = SessionSettings.restore(in, limits.get(Limit.MAX_GRACE));
        RouterSession session = seating.newSession(settings, limits.get(Limit.SESSION_MEMBERS), null);
        if (registry.byId(settings.id()) != null || registry.byCode(settings.code()) != null) {
            throw new PayloadException(session + " has the id or the code of another");
        }
        session.restore(in, players);
        Arrays.stream(session.members()).forEach(member -> seating.restored(member, session));
        registry.add(session);
        return session;
    }

    /** Reads what {@link RouterSession#saveDetails} wrote. */
    public void restoreDetails(RouterSession session, PayloadReader in) throws PayloadException {
        try {
            session.restoreDetails(in);
        } catch (RequestRefusedException e) {
            throw new PayloadException(String.valueOf(e.getMessage()));
        }
        Arrays.stream(session.members()).forEach(member -> seating.introduced(member, session));
        registry.update(session);
    }

    /** Closes a session whose lasting code has been claimed on another router. */
    public void giveWay(int id) {
        RouterSession session = registry.byId(id);
        if (session != null && session.settings.code().isLasting()) {
            membership.replace(session);
        }
    }

    public static Player unseated(Player player) throws RequestRefusedException {
        check(player.session == null, ALREADY_IN_SESSION, "you are in a session already; leave it first");
        check(!player.waits, ALREADY_IN_SESSION, "your last request has not been answered yet");
        player.renumber(player.lentId);
        return player;
    }
}
