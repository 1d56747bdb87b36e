package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.ConnectionLimiter;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.store.Store;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Forms a session again from its image. As after a restart, every member is away, and resumes to fetch what it lacks. */
public final class SessionRebuilder {
    /**
     * Where one member's link takes up.
     *
     * @param visitor the connection on which it has proved its seat, or null if it is missing
     * @param routed how much of its stream is in the order
     */
    public record Seat(@Nullable Player visitor, long routed, List<Integer> recipients) {}

    /**
     * The epoch to start.
     *
     * @param state the report that has the latest records, and the store
     * @param number that of the last entry in the order
     * @param startedAt the start of the session's clock, on this router's
     * @param host the member in whose game this router is, or 0
     * @param sponsor whose limits the store and the missing members count against
     */
    public record Plan(
            SessionImage image,
            Report state,
            long epoch,
            long number,
            long startedAt,
            int host,
            InetAddress sponsor,
            Map<Integer, Seat> seats) {
        public RecoveryIds ids() {
            return state.lineup().ids();
        }
    }

    private static final InetSocketAddress NOWHERE = new InetSocketAddress(0);

    private final SessionRequests sessions;
    private final LimitsInForce limits;
    private final LoopState loop;
    private final Connections connections;
    private final Heartbeats heartbeats;
    private final HeldSeats seats;
    private final NetworkIds ids;

    public SessionRebuilder(
            SessionRequests sessions,
            LimitsInForce limits,
            LoopState loop,
            Connections connections,
            Heartbeats heartbeats,
            HeldSeats seats,
            NetworkIds ids) {
        this.sessions = sessions;
        this.limits = limits;
        this.loop = loop;
        this.connections = connections;
        this.heartbeats = heartbeats;
        this.seats = seats;
        this.ids = ids;
    }

    public SessionImage read(Report state) throws PayloadException {
        return new SessionImage(state.records(), limits.get(Limit.MAX_GRACE));
    }

    /** The session's own code, unless another has it here or it is a lasting one without its key's signature. */
    public InviteCode codeFor(SessionImage image) {
        InviteCode code = image.settings.code();
        boolean allowed = !code.isLasting() || sessions.creates.isSigned(code, image.identity);
        return allowed && sessions.find(code) == null ? code : sessions.creates.unusedCode();
    }

    /** Throws unless this router may have the session, and its limits allow that. */
    public void requireRoom(Plan plan) throws RequestRefusedException {
        Seat ofHost = plan.seats.get(plan.host);
        boolean inHostsGame = ofHost != null && ofHost.visitor != null && sessions.journals.isOwnGame(ofHost.visitor);
        check(
                plan.state.lineup().embedded() ? inHostsGame : plan.host == 0,
                PERMISSION_DENIED,
                "the router is not in the new host's game");
        sessions.creates.requireRoom(null);
        check(plan.image.settings.graceMillis() > 0, ROUTER_FULL, "the router holds no seats");
        long most = Math.min(Journal.MAX_MEMBERS, limits.get(Limit.SESSION_MEMBERS));
        check(plan.seats.size() <= most, SESSION_FULL, "the router allows " + most + " members in a session");
        ConnectionLimiter.Denial denial = connections.checkRoom(
                plan.seats.values().stream().map(seat -> payerOf(seat, plan)).toList());
        check(denial == null, ROUTER_FULL, "the router is full: " + (denial == null ? "" : denial.detail()));
    }

    /**
     * Forms the session, or throws having changed nothing.
     *
     * @param code null for a new one
     * @param catchUp queues what the members lack of the earlier epochs, and returns its size
     */
    public RouterSession rebuild(Plan plan, @Nullable InviteCode code, ToLongFunction<RouterSession> catchUp)
            throws RequestRefusedException {
        requireRoom(plan);
        RouterSession session = newSession(plan, code);
        Journal journal = sessions.journals.reopen(
                session, plan.image.identity, plan.ids(), plan.state.lineup().embedded());
        journal.epoch = plan.epoch;
        journal.number = plan.number;
        journal.highestId = plan.image.highestId;
        journal.told = plan.state.records();
        journal.voters.settled = plan.state.lineup().quorum().settled().stream()
                .limit(Journal.MAX_MEMBERS)
                .toList();
        plan.image.members.values().forEach(member -> seat(session, member, plan));
        if (plan.image.owner != 0) {
            session.setOwner(session.requireMember(plan.image.owner));
        }
        journal.count(catchUp.applyAsLong(session));
        sessions.registry.add(session);
        journal.noteChange();

        journal.flush();
        for (Player member : session.members()) {
            sessions.seating.introduced(member, session);
            announce(member, Objects.requireNonNull(plan.seats.get(member.id)).visitor != null, plan.host);
        }
        return session;
    }

    /** Whether this secret is that of the member's seat. Its account then counts if the visitor has signed in with it. */
    public boolean identify(Player member, Player visitor, Token secret) {
        boolean proved = Wait.verifierOf(secret).equals(member.entry().verifier);
        member.accountUnproved &= !(proved && member.account.equals(visitor.account));
        return proved;
    }

    /** Tells a visitor where its seat is. */
    public SurvivalMessage.Moved moved(RouterSession session, HeldSeat seat, List<Integer> founders) {
        return new SurvivalMessage.Moved(
                session.requireJournal().epoch,
                founders,
                seat.secrets.graceMillis(),
                seat.secrets.token(),
                Objects.requireNonNull(seat.link.heartbeat()).state.taken(),
                session.settings.code(),
                NANOSECONDS.toMicros(loop.clock() - session.startedAt()),
                LinkState.micros(loop.clock()));
    }

    private RouterSession newSession(Plan plan, @Nullable InviteCode code) throws RequestRefusedException {
        SessionImage image = plan.image;
        SessionSettings settings = image.settings.with(
                sessions.find(image.settings.id()) == null ? image.settings.id() : sessions.creates.unusedId(),
                code != null && sessions.find(code) == null ? code : sessions.creates.unusedCode());
        RouterSession session = sessions.seating.newSession(settings, limits.get(Limit.SESSION_MEMBERS), plan.sponsor);
        try {
            // Each write was an event, so no version that the session has ever used is above that number.
            session.store.adopt(Objects.requireNonNull(plan.state.store()), plan.number);
        } catch (Store.FullException e) {
            throw new RequestRefusedException(ErrorCode.STORE_FULL, String.valueOf(e.getMessage()));
        }
        session.setRules(image.rules);
        session.setLocked(image.locked);
        session.setStartedAt(plan.startedAt);
        session.properties = image.properties;
        session.bans.copyAccounts(image.bans);
        return session;
    }

    private void seat(RouterSession session, SessionImage.Member record, Plan plan) {
        int id = record.details().id();
        Seat seat = Objects.requireNonNull(plan.seats.get(id));
        Player visitor = seat.visitor;
        PlayerLink link =
                connections.restore(visitor == null ? NOWHERE : visitor.link().address(), payerOf(seat, plan), (int)
                        session.settings.graceMillis());
        Player member = new Player(ids.take(), record.name(), record.features(), link);
        member.renumber(id);
        member.hearsLobby = true;
        member.away = record.away();
        member.properties = record.properties();
        member.spectator = record.details().spectator() && session.rules().spectators() > 0;
        member.runsRouter = record.details().runsRouter();
        member.account = record.details().account();
        member.accountUnproved = visitor == null || !visitor.account.equals(member.account);
        member.standby = record.standby();
        member.recipients = Player.sorted(seat.recipients);
        member.entry = new Journal.Entry();
        member.entry.verifier = record.verifier();
        member.entry.introduced = true;
        member.entry.votes = plan.state.lineup().quorum().current().contains(id);
        heartbeats.restore(link, seat.routed, 0);
        Objects.requireNonNull(link.heartbeat()).state.inheritCredit(seat.routed);
        if (record.verifier() != null && (visitor != null || !member.runsRouter)) {
            seats.offer(link, session.settings.graceMillis());
            seats.acceptOldTicket(link, record.verifier());
        }
        link.moveTo(session.links, loop);
        session.add(member);
    }

    /** The one in whose game the last router ran has no seat, and so departs. */
    private void announce(Player member, boolean came, int host) {
        if (member.link().seat() == null) {
            connections.close(member.link(), CloseCause.LOST, "it went with the session's last router");
        } else if (!came) {
            sessions.announce(member, Presence.AWAY);
        } else if (member.runsRouter != (member.id == host)) {
            member.runsRouter = member.id == host;
            sessions.journals.control.publish(
                    Objects.requireNonNull(member.session), new StateMessage.Details(member.details()));
        }
    }

    private static InetAddress payerOf(Seat seat, Plan plan) {
        return seat.visitor == null ? plan.sponsor : seat.visitor.address();
    }
}
