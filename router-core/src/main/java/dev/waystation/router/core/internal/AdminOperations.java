package dev.waystation.router.core.internal;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.session.Drain;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** What an operator can see of the core and do to it. Get it from {@link RouterCore#admin} for each use. */
public final class AdminOperations {
    private final LimitsInForce limits;
    private final Connections connections;
    private final SessionRequests sessions;
    private final Drain draining;

    private final Runnable leaveFleet;
    private final EventLog log;

    AdminOperations(
            LimitsInForce limits,
            Connections connections,
            SessionRequests sessions,
            Drain draining,
            Runnable leaveFleet,
            EventLog log) {
        this.leaveFleet = leaveFleet;
        this.limits = limits;
        this.connections = connections;
        this.sessions = sessions;
        this.draining = draining;

        this.log = log;
    }

    public int[] sessionIds() {
        return sessions.all().stream().mapToInt(session -> session.id).toArray();
    }

    public Optional<SessionStatus> describe(int sessionId) {
        return Optional.ofNullable(sessions.find(sessionId))
                .map(session -> new SessionStatus(
                        session.id,
                        session.settings.name().text(),
                        session.settings.build().text(),
                        session.settings.seats(),
                        session.isLocked(),
                        Stream.of(session.members())
                                .map(member -> describe(session, member))
                                .toList(),
                        session.store.entries().size(),
                        session.store.heldBytes()));
    }

    public OptionalInt sessionWithCode(String text) {
        try {
            RouterSession session = sessions.find(InviteCode.parse(text));
            return session == null ? OptionalInt.empty() : OptionalInt.of(session.id);
        } catch (IllegalArgumentException noCode) {
            return OptionalInt.empty();
        }
    }

    public Optional<SessionStatus.Member> heirOf(int sessionId) {
        return Optional.ofNullable(sessions.find(sessionId))
                .flatMap(session -> Optional.ofNullable(session.heir()).map(heir -> describe(session, heir)));
    }

    /** Returns whether there was such a member. */
    public boolean removeMember(int sessionId, int memberId, String reason) {
        RouterSession session = sessions.find(sessionId);
        for (Player member : session == null ? new Player[0] : session.members()) {
            if (member.id == memberId) {
                WireString words = WireString.cut(reason, Protocol.MAX_REASON_BYTES);
                log.log(EventLog.Topic.OPERATOR, () -> "the operator removed " + member + ": " + words);
                sessions.expel(member, LeaveCause.REMOVED, words);
                return true;
            }
        }
        return false;
    }

    /** Returns whether there was such a session. */
    public boolean closeSession(int sessionId, String reason) {
        RouterSession session = sessions.find(sessionId);
        if (session != null) {
            log.log(EventLog.Topic.OPERATOR, () -> "the operator closed " + session);
            sessions.close(session, WireString.cut(reason, Protocol.MAX_REASON_BYTES));
        }
        return session != null;
    }

    /** Returns how many connections it closed. */
    public int restrict(AddressFilter filter) {
        connections.setFilter(filter);
        int closed = 0;
        for (PlayerLink link : List.copyOf(connections.all())) {
            closed += connections.closeIfBarred(link) ? 1 : 0;
        }
        return closed;
    }

    /**
     * Returns the limits that are now in force.
     *
     * @throws IllegalArgumentException if they do not fit those that are fixed; then nothing changes
     */
    public Limits changeLimits(Limits wanted) {
        return limits.change(wanted);
    }

    /** The router runs inside a game, which connects to it at this address. */
    public void markEmbedded(InetAddress game) {
        sessions.journals.markEmbedded(game);
    }

    /** For when the ports have been closed. */
    public void drain() {
        leaveFleet.run();
        sessions.journals.moveAll();
        draining.start();
    }

    private static SessionStatus.Member describe(RouterSession session, Player member) {
        PlayerLink link = member.link();
        Heartbeat heartbeat = link.heartbeat();
        long roundTrip = heartbeat == null ? -1 : heartbeat.state.roundTripNanos();
        WireString account = member.details().account();
        return new SessionStatus.Member(
                member.id,
                member.name.text(),
                member.address(),
                session.isOwner(member.id),
                link.away() != null,
                roundTrip < 0 ? Optional.empty() : Optional.of(Duration.ofNanos(roundTrip)),
                link.backlog.size(),
                account.isEmpty() ? Optional.empty() : Optional.of(account.text()),
                member.isSpectator());
    }
}
