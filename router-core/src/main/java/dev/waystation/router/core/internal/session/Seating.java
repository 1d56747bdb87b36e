package dev.waystation.router.core.internal.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LinkGroup;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.limit.AddressBlock;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.store.Store;
import dev.waystation.router.core.internal.store.StoreQuota;
import java.net.InetAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What taking and leaving a seat means for a player's link: its group, its held seat, and its end if the router drains. */
public final class Seating {
    /** A wait that is never ended must not keep the end of a connection from being read. */
    private static final long LONGEST_WAIT_NANOS = SECONDS.toNanos(60);

    private final LoopState loop;
    private final PagePool pool;
    private final StoreQuota stores;
    private final Connections connections;
    private final HeldSeats seats;
    private final Drain drain;
    private final ControlSender control;

    public Seating(
            LoopState loop,
            PagePool pool,
            StoreQuota stores,
            Connections connections,
            HeldSeats seats,
            Drain drain,
            ControlSender control) {
        this.loop = loop;
        this.pool = pool;
        this.stores = stores;
        this.connections = connections;
        this.seats = seats;
        this.drain = drain;
        this.control = control;
    }

    /** The creator is null for a session that is being restored. */
    RouterSession newSession(SessionSettings settings, long memberLimit, @Nullable InetAddress creator) {
        Store store =
                new Store(stores, creator == null || creator.isLoopbackAddress() ? null : AddressBlock.of(creator));
        return new RouterSession(settings, memberLimit, new LinkGroup(pool, loop.now()), store, loop.clock());
    }

    /** The player's next frames wait, for its account to be checked or for an owner to admit it. */
    void keepWaiting(Player player) {
        player.waits = true;
        player.link().backpressure.slowUntil(loop.now() + LONGEST_WAIT_NANOS);
        loop.timed.add(player.link());
    }

    void endWaiting(Player player) {
        player.waits = false;
        player.link().backpressure.endSlowing();
        loop.giveTurn(player.link());
    }

    /** Before the player is sent the answer to its request. */
    void entered(Player player, RouterSession session) {
        player.link().moveTo(session.links, loop);
        SeatHeld secrets = seats.offer(player.link(), drain.isStarted() ? 0 : session.settings.graceMillis());
        if (secrets != null) {
            control.send(player, ControlSender.UNASKED, secrets);
        }
    }

    void restored(Player player, RouterSession session) {
        player.link().moveTo(session.links, loop);
        introduced(player, session);
    }

    /**
     * Starts the session's bound on a member's lag. What it has been sent so far, which may be a large store, does not
     * count. A server is not bound, or any member could remove it with a flood.
     */
    void introduced(Player member, RouterSession session) {
        boolean serves = session.rules().authority() && session.isOwner(member.id);
        member.link()
                .backpressure
                .limitLag(
                        serves ? 0 : session.rules().maxLagBytes(),
                        member.link().backlog.end());
    }

    /** Holds a member's seat under new secrets, so that whoever had the old ones is shut out. */
    SeatHeld changeSecrets(Player member, HeldSeat seat) {
        return Objects.requireNonNull(seats.offer(member.link(), seat.secrets.graceMillis()));
    }

    /** For LEAVE_SESSION, before its answer. */
    void leftByOwnWish(Player player) {
        seats.giveUp(player.link());
    }

    /** When a player is out of its session for whatever reason, after it has been told. */
    void unseated(Player player) {
        player.session = null;
        player.entry = null;
        player.recipients = Player.NO_RECIPIENTS;
        player.link().backpressure.limitLag(0, 0);
        player.link().moveTo(connections.unseated, loop);
        if (drain.isStarted()) {
            drain.sendOff(player.link());
        }
    }
}
