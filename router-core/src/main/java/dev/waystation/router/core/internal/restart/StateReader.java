package dev.waystation.router.core.internal.restart;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.Reservation;
import dev.waystation.router.core.internal.connection.Reservations;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.memory.SharedBody;
import dev.waystation.router.core.internal.port.SavedState;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the records of a {@link SavedState} into a router that has had no client yet, and believes none of them unchecked. */
final class StateReader {
    private static final long MAX_POSITION = Long.MAX_VALUE / 2;
    private static final int IPV6_BYTES = 16;

    private final PagePool pool;
    private final Connections connections;
    private final Heartbeats heartbeats;
    private final Reservations seats;
    private final SessionRequests sessions;
    private final Map<Integer, Player> players = new HashMap<>();
    private final List<SharedBody> bodies = new ArrayList<>();

    // The backlog that is being filled, and how much of it had been sent.
    private @Nullable Backlog backlog;
    private long sent;

    StateReader(PagePool pool, Connections connections, Heartbeats heartbeats, Reservations seats, SessionRequests sessions) {
        this.pool = pool;
        this.connections = connections;
        this.heartbeats = heartbeats;
        this.seats = seats;
        this.sessions = sessions;
    }

    /** Every player that it has made holds a seat and a network id, even if it fails. */
    void read(Iterator<byte[]> records, NetworkIds ids) throws PayloadException {
        int nextId = 1;
        try {
            nextId = readUntilEnd(records);
        } finally {
            bodies.forEach(SharedBody::release);
            ids.restart(nextId, players.keySet());
        }
    }

    private int readUntilEnd(Iterator<byte[]> records) throws PayloadException {
        while (records.hasNext()) {
            byte[] record = records.next();
            PayloadReader in = new PayloadReader(record);
            int type = in.u8();
            switch (type) {
                case SavedState.PLAYER -> readPlayer(in);
                case SavedState.BYTES -> currentBacklog().add(record, 1, record.length - 1);
                case SavedState.BODY -> readBody(record);
                case SavedState.SHARE -> readShare(in);
                case SavedState.SESSION -> readSession(in);
                case SavedState.END -> {
                    finishBacklog();
                    check(!records.hasNext(), "there is more after the last record");
                    return in.finish(readId(in));
                }
                default -> throw new PayloadException("unknown record type " + type);
            }
            check(!pool.isOverBudget(), "its messages take more memory than this router has");
        }
        throw new PayloadException("the last record is missing");
    }

    private void readPlayer(PayloadReader in) throws PayloadException {
        finishBacklog();
        int id = readId(in);
        WireString name = in.string(Protocol.MAX_NAME_BYTES);
        int features = in.u32();
        InetSocketAddress address = new InetSocketAddress(readAddress(in), in.u16());
        SeatHeld terms = SeatHeld.readFields(in);
        int attempt = in.u32();
        long taken = readPosition(in);
        long start = in.u64();
        sent = in.finish(in.u64()); // Both are negative while WELCOME waits.
        check(start > -MAX_POSITION && sent < MAX_POSITION, "a count is out of range");
        check(start <= sent, "a log ends before it starts");
        check(features == Feature.grant(features) && Feature.RESUME.isIn(features), "a player cannot resume");
        check(terms.graceMillis() > 0, "a seat has no grace");
        check(!players.containsKey(id), "a network id is used twice");
        check(seats.withToken(terms.token()) == null && seats.withTicket(terms.ticket()) == null, "a secret repeats");

        Player player = new Player(id, name, features, connections.restore(address, terms.graceMillis()));
        player.connection.player = player;
        players.put(id, player);
        Reservation seat = new Reservation(player, terms);
        seat.attempt = attempt;
        seats.add(seat);
        heartbeats.open(player).lifeline.startAt(taken, Math.max(0, start));
        player.connection.routed = taken;
        backlog = player.connection.backlog;
        backlog.moveEndTo(start);
    }

    private void readBody(byte[] record) throws PayloadException {
        check(record.length > SharedBody.MIN_BYTES, "a shared body is too small");
        PageChain pages = new PageChain(pool);
        pages.append(record, 1, record.length - 1);
        bodies.add(pages.detach(record.length - 1));
    }

    private void readShare(PayloadReader in) throws PayloadException {
        int number = in.u32();
        int skipped = in.finish(in.u32());
        check(number >= 0 && number < bodies.size(), "a shared body is missing");
        check(skipped >= 0 && skipped < bodies.get(number).size(), "a share lies outside its body");
        currentBacklog().add(bodies.get(number), skipped);
    }

    private void readSession(PayloadReader in) throws PayloadException {
        finishBacklog();
        sessions.restore(in, players::get);
        in.finish(this);
    }

    private Backlog currentBacklog() throws PayloadException {
        if (backlog == null) {
            throw new PayloadException("there are messages for nobody");
        }
        return backlog;
    }

    private void finishBacklog() throws PayloadException {
        check(backlog == null || backlog.restoreSent(sent), "a log does not hold whole frames");
        backlog = null;
    }

    private static int readId(PayloadReader in) throws PayloadException {
        int id = in.u32();
        check(id >= 1 && id <= Protocol.MAX_NETWORK_ID, "a network id is out of range");
        return id;
    }

    private static long readPosition(PayloadReader in) throws PayloadException {
        long position = in.u64();
        check(position >= 0 && position < MAX_POSITION, "a count is out of range");
        return position;
    }

    private static InetAddress readAddress(PayloadReader in) throws PayloadException {
        try {
            return InetAddress.getByAddress(in.sizedBytes(IPV6_BYTES));
        } catch (IOException e) {
            throw new PayloadException("an address is neither IPv4 nor IPv6");
        }
    }

    private static void check(boolean condition, String problem) throws PayloadException {
        if (!condition) {
            throw new PayloadException(problem);
        }
    }
}
