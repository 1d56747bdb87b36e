package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.SEAT_LOST;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;
import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRebuilder;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hands the seats of the sessions that were formed here to their members, whether those took part or come late. */
final class Admissions {
    private final SessionRebuilder rebuilder;
    private final Quota quota;
    private final GuessThrottle throttle;
    private final Connections connections;
    private final ControlSender control;

    private final Map<RouterSession, Latecomers> formed = new LinkedHashMap<>();

    Admissions(
            SessionRebuilder rebuilder,
            Quota quota,
            GuessThrottle throttle,
            Connections connections,
            ControlSender control) {
        this.rebuilder = rebuilder;
        this.quota = quota;
        this.throttle = throttle;
        this.connections = connections;
        this.control = control;
    }

    void open(RouterSession session, History history, List<Integer> founders, InetAddress sponsor) {
        Quota.Share memory = quota.shareOf(sponsor, () -> formed.remove(session));
        formed.put(session, new Latecomers(session, history, founders, memory));
    }

    boolean needsTicks() {
        return !formed.isEmpty();
    }

    void tick() {
        formed.values().removeIf(late -> {
            boolean over = late.isOver();
            if (over) {
                late.memory.release();
            }
            return over;
        });
    }

    /** Hands a seat to its member, if that has missed nothing which is gone. */
    void admit(RouterSession session, Player visitor, Wait word, Report report)
            throws RequestRefusedException, PayloadException {
        HeldSeat seat = requireSeat(session, visitor, word);
        Latecomers late = requireNonNull(formed.get(session));
        check(
                late.admit(
                        requireNonNull(Player.of(seat.link)),
                        report,
                        new WorkLimit(throttle, List.of(visitor.address()))),
                SEAT_LOST,
                "the session has gone on without you, and messages were lost; rejoin with your ticket");
        control.send(visitor, ControlSender.UNASKED, rebuilder.moved(session, seat, late.founders));
        connections.close(visitor.link(), CloseCause.BY_CLIENT, "it has been given its seat");
    }

    HeldSeat requireSeat(RouterSession session, Player visitor, Wait word) throws RequestRefusedException {
        Latecomers late = formed.get(session);
        HeldSeat seat = late == null ? null : late.seatOf(word.member());
        if (seat == null || !rebuilder.identify(requireNonNull(Player.of(seat.link)), visitor, word.secret())) {
            throw new RequestRefusedException(
                    SEAT_LOST, "the session has gone on without you, and holds no seat for you");
        }
        return seat;
    }
}
