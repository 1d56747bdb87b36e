package dev.waystation.router.core.internal.restart;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.SavedState;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Puts the records of a {@link SavedState} into a router that has had no client yet, and believes none of them unchecked. */
final class StateReader {
    private static final long MAX_POSITION = Long.MAX_VALUE / 2;
    private static final int IPV6_BYTES = 16;

    private final PagePool pool;
    private final Connections connections;
    private final Heartbeats heartbeats;
    private final HeldSeats seats;
    private final SessionRequests sessions;
    private final Map<Integer, Player> players = new HashMap<>();
    private final List<Chunk> chunks = new ArrayList<>();

    // The link whose backlog is being filled, and how much of that had been sent.
    private @Nullable PlayerLink link;
    private long sent;

    private @Nullable RouterSession session;
    private OptionalLong clock = OptionalLong.empty();

    StateReader(
            PagePool pool, Connections connections, Heartbeats heartbeats, HeldSeats seats, SessionRequests sessions) {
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
            chunks.forEach(Chunk::release);
            ids.restart(nextId, players.keySet());
        }
    }

    /** The router's clock when the state was saved. Version 1 has none. */
    OptionalLong clock() {
        return clock;
    }

    private int readUntilEnd(Iterator<byte[]> records) throws PayloadException {
        while (records.hasNext()) {
            byte[] record = records.next();
            PayloadReader in = new PayloadReader(record);
            int type = in.u8();
            switch (type) {
                case SavedState.PLAYER -> readPlayer(in);
                case SavedState.CREDIT -> readCredit(in);
                case SavedState.BYTES -> currentLink().backlog.add(record, 1, record.length - 1);
                case SavedState.BODY -> readBody(record);
                case SavedState.FRAMES -> readFrames(record);
                case SavedState.SHARE -> readShare(in);
                case SavedState.SPAN -> readSpan(in);
                case SavedState.LOSS -> readLoss(in);
                case SavedState.CLOCK -> clock = OptionalLong.of(in.finish(in.u64()));
                case SavedState.DETAILS -> readDetails(in);
                case SavedState.SESSION_ID ->
                    Objects.requireNonNull(Player.of(currentLink())).renumber(in.finish(readId(in)));
                case SavedState.JOURNAL -> sessions.journals.restore(currentSession(), in);
                case SavedState.ENTRIES -> readEntries(in);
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
        SeatHeld secrets = SeatHeld.readFields(in);
        int attempt = in.u32();
        long taken = readPosition(in);
        long start = in.u64();
        sent = in.finish(in.u64()); // Both are negative while WELCOME waits.
        check(start > -MAX_POSITION && sent < MAX_POSITION, "a count is out of range");
        check(start <= sent, "a log ends before it starts");
        check(features == Feature.grant(features) && Feature.RESUME.isIn(features), "a player cannot resume");
        check(secrets.graceMillis() > 0, "a seat has no grace");
        check(!players.containsKey(id), "a network id is used twice");
        check(
                seats.withToken(secrets.token()) == null && seats.withTicket(secrets.ticket()) == null,
                "a secret repeats");

        PlayerLink restored = connections.restore(address, address.getAddress(), secrets.graceMillis());
        Player player = new Player(id, name, features, restored);
        restored.setOwner(player, id);
        players.put(id, player);
        seats.add(restored, secrets, attempt);
        heartbeats.restore(restored, taken, start);
        link = restored;
    }

    private void readCredit(PayloadReader in) throws PayloadException {
        Heartbeat heartbeat = Objects.requireNonNull(currentLink().heartbeat());
        long limit = in.finish(readPosition(in));
        check(limit <= heartbeat.state.taken() + LinkState.MAX_WINDOW, "a player has too much credit");
        heartbeat.state.inheritCredit(limit);
        heartbeat.setWindow(0);
    }

    private void readBody(byte[] record) throws PayloadException {
        check(record.length > 1, "a shared chunk is empty");
        chunks.add(connections.unseated.log.addBody(record, 1, record.length - 1));
    }

    private void readFrames(byte[] record) throws PayloadException {
        check(record.length > 1 && record.length - 1 <= Chunk.MAX_ADDRESSED_BYTES, "shared frames have a wrong size");
        FrameHeader header = new FrameHeader();
        int frames = 0;
        for (int at = 1; at < record.length; at += header.frameSize(), frames++) {
            check(
                    record.length - at >= FrameHeader.BYTES
                            && FrameHeader.isFrameSize(header.wrap(record, at).frameSize()),
                    "a shared frame has no header");
        }
        chunks.add(connections.unseated.log.addFrames(record, 1, record.length - 1, frames));
    }

    private void readShare(PayloadReader in) throws PayloadException {
        int number = in.u32();
        startSpan(number, in.finish(in.u32()));
    }

    private void readSpan(PayloadReader in) throws PayloadException {
        int skipped = in.u32();
        int last = -1;
        for (int ranges = in.u32(); ranges > 0; ranges--) {
            int first = in.u32();
            int count = in.u32();
            for (int number = first; number - first < count; last = number++) {
                if (last < 0) {
                    startSpan(number, skipped);
                } else {
                    currentLink().backlog.add(chunk(number));
                }
            }
            check(currentLink().backlog.size() <= 2 * pool.budget(), "a log is larger than this router's memory");
        }
        in.finish(this);
    }

    private void startSpan(int number, int skipped) throws PayloadException {
        check(skipped >= 0 && skipped < chunk(number).size(), "a share lies outside its body");
        currentLink().backlog.startSpan(chunk(number), skipped);
    }

    private Chunk chunk(int number) throws PayloadException {
        check(number >= 0 && number < chunks.size(), "a shared body is missing");
        return chunks.get(number);
    }

    private void readLoss(PayloadReader in) throws PayloadException {
        SeatHeld secrets = SeatHeld.readFields(in);
        Farewell farewell = in.oneOf("farewell", Farewell.values());
        seats.remember(in.finish(new HeldSeats.Loss(
                secrets, farewell, in.string(Protocol.MAX_REASON_BYTES).text())));
    }

    private void readSession(PayloadReader in) throws PayloadException {
        finishBacklog();
        session = sessions.restore(in, players::get);
        in.finish(this);
    }

    private void readDetails(PayloadReader in) throws PayloadException {
        sessions.restoreDetails(currentSession(), in);
        in.finish(this);
    }

    private void readEntries(PayloadReader in) throws PayloadException {
        RouterSession into = currentSession();
        for (StoreEntry entry : ((StateMessage.Changes) StateMessage.read(FrameType.CHANGES, in)).entries()) {
            check(
                    entry.owner() == StoreEntry.NO_OWNER
                            || Arrays.stream(into.members()).anyMatch(member -> member.id == entry.owner()),
                    "an entry's owner is no member");
            into.store.restore(entry);
        }
    }

    private RouterSession currentSession() throws PayloadException {
        if (session == null) {
            throw new PayloadException("there is shared state for no session");
        }
        return session;
    }

    private PlayerLink currentLink() throws PayloadException {
        if (link == null) {
            throw new PayloadException("there are messages for nobody");
        }
        return link;
    }

    private void finishBacklog() throws PayloadException {
        check(link == null || link.backlog.restoreSent(sent), "a log does not hold whole frames");
        link = null;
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
