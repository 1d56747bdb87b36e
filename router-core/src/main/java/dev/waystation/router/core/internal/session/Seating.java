package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LinkGroup;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.memory.PagePool;

/** What taking and leaving a seat means for a player's link: its group, its held seat, and its end if the router drains. */
public final class Seating {
    private final LoopState loop;
    private final PagePool pool;
    private final Connections connections;
    private final HeldSeats seats;
    private final Drain drain;
    private final ControlSender control;

    public Seating(
            LoopState loop,
            PagePool pool,
            Connections connections,
            HeldSeats seats,
            Drain drain,
            ControlSender control) {
        this.loop = loop;
        this.pool = pool;
        this.connections = connections;
        this.seats = seats;
        this.drain = drain;
        this.control = control;
    }

    LinkGroup newGroup() {
        return new LinkGroup(pool, loop.now());
    }

    /** Before the player is sent the answer to its request. */
    void entered(Player player, RouterSession session) {
        restored(player, session);
        SeatHeld secrets = seats.offer(player.link(), drain.isStarted() ? 0 : session.settings.graceMillis());
        if (secrets != null) {
            control.send(player, ControlSender.UNASKED, secrets);
        }
    }

    void restored(Player player, RouterSession session) {
        player.link().moveTo(session.links, loop);
    }

    /** For LEAVE_SESSION, before its answer. */
    void leftByOwnWish(Player player) {
        seats.giveUp(player.link());
    }

    /** When a player is out of its session for whatever reason, after it has been told. */
    void unseated(Player player) {
        player.session = null;
        player.link().moveTo(connections.unseated, loop);
        if (drain.isStarted()) {
            drain.sendOff(player.link());
        }
    }
}
