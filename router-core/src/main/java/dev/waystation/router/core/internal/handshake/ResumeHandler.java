package dev.waystation.router.core.internal.handshake;

import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.message.LinkMessage.Rejoin;
import dev.waystation.protocol.internal.message.LinkMessage.Resume;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.JoinHandler;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.util.Objects;

/** Gives a held seat back to its player, on a new connection, and keeps the session informed. */
public final class ResumeHandler {
    private final HeldSeats seats;
    private final Connections connections;
    private final HelloHandler hellos;
    private final SessionRequests sessions;
    private final ControlSender control;
    private final RateLimiter limiter;
    private final Counters counters;
    private final EventLog log;

    public ResumeHandler(
            HeldSeats seats,
            Connections connections,
            HelloHandler hellos,
            SessionRequests sessions,
            ControlSender control,
            RateLimiter limiter,
            Counters counters,
            EventLog log) {
        this.control = control;
        this.seats = seats;
        this.connections = connections;
        this.hellos = hellos;
        this.sessions = sessions;
        this.limiter = limiter;
        this.counters = counters;
        this.log = log;
    }

    /** Goes on with the old link. Whatever is refused here leaves the seat and its present connection as they were. */
    void resume(Connection connection, Resume resume) throws FramingException {
        HeldSeat seat = seats.withToken(resume.token());
        if (seat == null || resume.attempt() <= seat.attempt()) {
            connections.refuseSeat(connection, resume.token());
            return;
        }
        PlayerLink link = seat.link;
        if (closeIfTooSoon(connection, link)) {
            return;
        }
        LinkState state = Objects.requireNonNull(link.heartbeat()).state;
        Backlog backlog = link.backlog;
        limiter.chargeRequest(link, (int) ((backlog.sent() - backlog.start()) / LoopState.BYTES_PER_WORK));
        long taken = resume.taken();
        if (taken < state.acknowledged() || !backlog.rewind(taken)) {
            throw new FramingException("the count " + Long.toUnsignedString(taken)
                    + " is not the end of a frame in the log, which runs from " + state.acknowledged() + " to "
                    + backlog.sent());
        }
        state.acknowledge(taken, taken);
        backlog.release(taken);
        state.reconnected();
        connections.resume(connection, seat, resume.attempt());
        counters.increment(Counter.RESUMES);
        log.log(EventLog.Topic.CONNECTION, () -> link + " resumed");
        sessions.announce(Objects.requireNonNull(Player.of(link)), Presence.BACK);
    }

    /** Starts a new link for the same member, which loses whatever the old one had not delivered. */
    void rejoin(Connection connection, int request, Rejoin rejoin) throws RequestRefusedException {
        HeldSeat seat = seats.withTicket(rejoin.ticket());
        Player player = seat == null ? null : Player.of(seat.link);
        if (seat == null || player == null || player.session() == null) {
            connections.refuseSeat(connection, rejoin.ticket());
            return;
        }
        if (closeIfTooSoon(connection, seat.link)) {
            return;
        }
        JoinHandler.checkBuild(player.requireSession(), rejoin.build());
        connection.dropHistory(); // Only our own clients hold tickets.
        sessions.requireRoomToReintroduce(player);
        connections.rejoin(connection, seat.link);
        player.replaceLink(connection.link());
        counters.increment(Counter.REJOINS);
        log.log(EventLog.Topic.CONNECTION, () -> connection + " rejoined");
        hellos.welcome(connection, player, request);
        control.send(
                player, ControlSender.UNASKED, seats.renew(player.link(), seat.secrets.graceMillis(), rejoin.ticket()));
        sessions.announce(player, Presence.REJOINED);
        sessions.reintroduce(player, request);
    }

    /** Coming back costs a walk through the log and a notice to each member, so it is paced like the player's requests. */
    private boolean closeIfTooSoon(Connection connection, PlayerLink link) {
        boolean tooSoon = limiter.isOverRequestRate(link);
        if (tooSoon) {
            connections.close(
                    connection.link(), CloseCause.ROUTER_FULL, "you have asked too much too fast; try again shortly");
        }
        return tooSoon;
    }
}
