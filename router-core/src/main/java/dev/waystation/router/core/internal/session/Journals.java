package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.protocol.internal.recovery.Lineup;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.Succession;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The sessions that are to outlive this router: it starts and drives their journals, and sends them off when it goes. */
public final class Journals {
    final LoopState loop;
    final ControlSender control;
    Succession succession = Succession.NONE;

    private final Connections connections;
    private final HeldSeats seats;
    private final Counters counters;
    private final EventLog log;

    private final RandomGenerator random;
    private final Set<RouterSession> sessions = new LinkedHashSet<>();
    private final ByRecoveryId<RouterSession> byId = new ByRecoveryId<>();

    private final Set<Journal> pending = new LinkedHashSet<>();

    /** Null unless the router runs inside a game. */
    private @Nullable InetAddress game;

    public Journals(
            LoopState loop,
            RandomGenerator random,
            ControlSender control,
            Connections connections,
            HeldSeats seats,
            Counters counters,
            EventLog log) {
        this.loop = loop;
        this.random = random;
        this.control = control;
        this.connections = connections;
        this.seats = seats;
        this.counters = counters;
        this.log = log;
    }

    public void useSuccession(Succession fleet) {
        succession = fleet;
        successorsChanged();
    }

    public void markEmbedded(InetAddress address) {
        game = address;
    }

    /**
     * Whether the router can be inside this player's game. Nobody's word is enough, since the members of such a player's session
     * dial any address that it names as a successor, and sign in there.
     */
    boolean isOwnGame(Player player) {
        return game != null
                && (player.address().equals(game) || player.address().isLoopbackAddress());
    }

    public Succession succession() {
        return succession;
    }

    /** Tells the members of each session whose successors are no longer those that they know. */
    public void successorsChanged() {
        sessions.forEach(session -> session.requireJournal().checkSuccessors());
    }

    public int count() {
        return sessions.size();
    }

    public @Nullable RouterSession find(RecoveryIds ids) {
        return byId.find(ids);
    }

    public boolean needsTicks() {
        return !pending.isEmpty();
    }

    public void tick(SessionRegistry registry) {
        for (Journal journal : pending.toArray(Journal[]::new)) {
            if (!journal.tick(registry)) {
                pending.remove(journal);
            }
        }
    }

    /** For a router that stops or drains: sends off every session that a successor could take now. */
    public void moveAll() {
        for (RouterSession session : List.copyOf(sessions)) {
            Journal journal = session.requireJournal();
            journal.flush();
            Lineup lineup = journal.lineup();
            if (lineup.successors().isEmpty() || !(lineup.embedded() || succession.canMove())) {
                continue;
            }
            if (lineup.quorum().isMetBy(new HashSet<>(lineup.quorum().present()))
                    || journal.voters.breakTie(session.members())) {
                journal.noteChange();
                sendOff(session, "is handed to a successor");
            }
        }
    }

    /** For a session of which a later epoch has started elsewhere. */
    public void movedAway(RouterSession session) {
        if (session.journal() != null) {
            sendOff(session, "has gone on at another router");
        }
    }

    /** Writes what a journal adds to its session's saved state. */
    public static void save(RouterSession session, PayloadWriter out) {
        Journal journal = session.requireJournal();
        journal.identity
                .writeTo(journal.rotation.ids().writeTo(out))
                .bool(journal.embedded)
                .u64(journal.epoch)
                .u64(journal.number)
                .u16(journal.highestId);
        Quorum.writeIds(out, journal.voters.settled);
        for (Player member : session.members()) {
            SessionImage.write(member, out).bool(member.entry().votes).bool(member.accountUnproved);
        }
    }

    /** Reads what {@link #save} wrote. */
    public void restore(RouterSession session, PayloadReader in) throws PayloadException {
        RecoveryIds ids = RecoveryIds.read(in);
        SurvivalRequest.Survive identity = SurvivalRequest.Survive.read(in);
        if (session.journal() != null || find(ids) != null) {
            throw new PayloadException(session + " has the recovery id of another");
        }
        Arrays.stream(session.members()).forEach(member -> member.entry = new Journal.Entry());
        Journal journal = reopen(session, identity, ids, in.bool());
        journal.epoch = in.u64();
        journal.number = in.u64();
        journal.highestId = in.u16();
        journal.voters.settled = Quorum.readIds(in);
        for (Player member : session.members()) {
            SessionImage.Member record = SessionImage.readMember(in);
            member.account = record.details().account();
            member.standby = record.standby();
            member.entry().verifier = record.verifier();
            member.entry().introduced = true;
            member.entry().votes = in.bool();
            member.accountUnproved = in.bool();
            if (record.verifier() != null) {
                seats.acceptOldTicket(member.link(), record.verifier());
            }
        }
        journal.noteChange();
    }

    /** For a session that is not yet in the registry. */
    Journal open(RouterSession session, SurvivalRequest.Survive identity, RecoveryIds ids, boolean embedded) {
        Journal journal = new Journal(this, session, identity, ids, embedded);
        session.setJournal(journal);
        sessions.add(session);
        ids.all().forEach(id -> byId.put(id, session));
        return journal;
    }

    /** The same for one that has had another router, which may have gone with a change of ids still owed. */
    Journal reopen(RouterSession session, SurvivalRequest.Survive identity, RecoveryIds ids, boolean embedded) {
        Journal journal = open(session, identity, ids, embedded);
        journal.rotation.begin();
        return journal;
    }

    Token drawId(RouterSession session) {
        Token id = new Token(random.nextLong(), random.nextLong());
        byId.put(id, session);
        return id;
    }

    void forgetId(Token id, RouterSession session) {
        byId.remove(id, session);
    }

    /** Whatever the session's members are told from now on is outside its order. */
    void close(RouterSession session) {
        Journal journal = session.journal();
        if (journal != null) {
            journal.flush();
            sessions.remove(session);
            journal.rotation.known().forEach(id -> forgetId(id, session));
            pending.remove(journal);
            session.setJournal(null);
        }
    }

    void watch(Journal journal) {
        pending.add(journal);
    }

    /** A member that comes for its seat is then told that it is unknown here, which sends it to the successors too. */
    private void sendOff(RouterSession session, String why) {
        counters.increment(Counter.SESSIONS_MOVED);
        log.log(EventLog.Topic.RECOVERY, () -> session + " " + why);
        close(session);
        for (Player member : session.members()) {
            seats.giveUp(member.link());
            connections.close(member.link(), CloseCause.ROUTER_STOPPING, "the session " + why);
        }
    }
}
