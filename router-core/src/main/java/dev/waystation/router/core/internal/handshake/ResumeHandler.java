package dev.waystation.router.core.internal.handshake;

import dev.waystation.protocol.internal.message.LinkMessage.Rejoin;
import dev.waystation.protocol.internal.message.LinkMessage.Resume;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.connection.RequestLimiter;
import dev.waystation.router.core.internal.connection.Reservation;
import dev.waystation.router.core.internal.connection.Reservations;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.session.JoinHandler;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;

/** Gives a held seat back to its player, on a new connection, and keeps the session informed. */
public final class ResumeHandler {
    private final Reservations seats;
    private final Connections connections;
    private final HelloHandler reception;
    private final SessionRequests sessions;
    private final RequestLimiter pacing;
    private final Counters counters;
    private final EventLog log;

    public ResumeHandler(
            Reservations seats,
            Connections connections,
            HelloHandler reception,
            SessionRequests sessions,
            RequestLimiter pacing,
            Counters counters,
            EventLog log) {
        this.seats = seats;
        this.connections = connections;
        this.reception = reception;
        this.sessions = sessions;
        this.pacing = pacing;
        this.counters = counters;
        this.log = log;
    }

    /** Goes on with the old link. Whatever is refused here leaves the seat and its present connection as they were. */
    void resume(Connection connection, Resume resume) throws FramingException {
        Reservation seat = seats.withToken(resume.token());
        PlayerLink line = seat == null ? null : seat.player.connection.line;
        if (seat == null || line == null || resume.attempt() <= seat.attempt) {
            refuse(connection);
            return;
        }
        if (closeIfTooSoon(connection, seat)) {
            return;
        }
        Connection old = seat.player.connection;
        Backlog backlog = old.backlog;
        pacing.chargeRequest(old, (int) ((backlog.sent() - backlog.start()) / LoopState.BYTES_PER_WORK));
        long taken = resume.taken();
        if (taken < line.lifeline.acknowledged() || taken > backlog.sent() || !backlog.rewind(taken)) {
            throw new FramingException("the count %s is not the end of a frame in the log, which runs from %d to %d"
                    .formatted(Long.toUnsignedString(taken), line.lifeline.acknowledged(), backlog.sent()));
        }
        line.lifeline.acknowledge(taken, taken);
        backlog.release(taken);
        line.lifeline.reconnected();
        seat.attempt = resume.attempt();

        old.backlog = connection.backlog;
        connection.backlog = backlog;
        connection.seat = seat;
        connection.attach(line);
        connections.replace(old, connection, seat.player);

        counters.increment(Counter.RESUMES);
        log.log(EventLog.Topic.CONNECTION, () -> connection + " resumed");
        sessions.announce(seat.player, Presence.BACK);
    }

    /** Starts a new link for the same member, which loses whatever the old one had not delivered. */
    void rejoin(Connection connection, int request, Rejoin rejoin) throws RequestRefusedException {
        Reservation seat = seats.withTicket(rejoin.ticket());
        RouterSession session = seat == null ? null : seat.player.session;
        if (seat == null || session == null || !seat.player.connection.takesDeliveries()) {
            refuse(connection);
            return;
        }
        if (closeIfTooSoon(connection, seat)) {
            return;
        }
        JoinHandler.checkBuild(session, rejoin.build());
        Player player = seat.player;
        seats.giveUp(player);
        connections.replace(player.connection, connection, player);

        counters.increment(Counter.REJOINS);
        log.log(EventLog.Topic.CONNECTION, () -> connection + " rejoined");
        reception.welcome(player, request);
        seats.grant(player, seat.terms.graceMillis(), rejoin.ticket());
        sessions.announce(player, Presence.REJOINED);
        sessions.reintroduce(player, request);
    }

    public void announceAbsence(Player player) {
        if (player.connection.state == Connection.State.AWAY) {
            sessions.announce(player, Presence.AWAY);
        }
    }

    /** Ends what a player has in the router, once its connection has been closed for good. */
    public void dismiss(Player player) {
        seats.giveUp(player);
        sessions.depart(player, player.leaveCause);
        reception.dismiss(player);
    }

    /** Coming back costs a walk through the log and a notice to each member, so it is paced like the player's requests. */
    private boolean closeIfTooSoon(Connection connection, Reservation seat) {
        boolean tooSoon = pacing.isOverRequestRate(seat.player.connection);
        if (tooSoon) {
            connections.close(
                    connection, CloseCause.ROUTER_FULL, "you have asked too much too fast; try again shortly");
        }
        return tooSoon;
    }

    private void refuse(Connection connection) {
        connections.close(
                connection,
                CloseCause.NO_SEAT,
                "the router holds none for you; its grace may have run out, or the router was restarted");
    }
}
