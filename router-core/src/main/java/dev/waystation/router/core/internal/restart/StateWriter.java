package dev.waystation.router.core.internal.restart;

import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.router.core.internal.connection.Reservation;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.PageCursor;
import dev.waystation.router.core.internal.memory.SharedBody;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.SavedState;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Consumer;

/** Turns players, their logs and their sessions into the records of a {@link SavedState}, one at a time. */
final class StateWriter {
    private static final int PIECE_BYTES = 64 * 1024;

    private final Consumer<byte[]> records;
    private final BacklogReader reader = new BacklogReader();
    private final IdentityHashMap<SharedBody, Integer> bodies = new IdentityHashMap<>();

    StateWriter(Consumer<byte[]> records) {
        this.records = records;
    }

    void write(Reservation seat) {
        Player player = seat.player;
        InetSocketAddress address = player.connection.address;
        Backlog backlog = player.connection.backlog;
        PayloadWriter out = new PayloadWriter().u8(SavedState.PLAYER);
        out.u32(player.id).string(player.name).u32(player.features);
        out.sizedBytes(address.getAddress().getAddress()).u16(address.getPort());
        seat.terms.writeTo(out).u32(seat.attempt);
        out.u64(Objects.requireNonNull(player.connection.line).lifeline.taken());
        records.accept(out.u64(backlog.start()).u64(backlog.frameEnd()).toBytes());

        reader.seek(backlog, backlog.start());
        long position = backlog.start();
        for (Backlog.Share share = backlog.firstShare; share != null; share = share.next) {
            writeOwn(share.start - position);
            writeShare(share);
            reader.skip(share.end - share.start);
            position = share.end;
        }
        writeOwn(backlog.end() - position);
    }

    void write(RouterSession session) {
        PayloadWriter out = new PayloadWriter().u8(SavedState.SESSION);
        session.save(out);
        records.accept(out.toBytes());
    }

    void end(int nextNetworkId) {
        records.accept(new PayloadWriter().u8(SavedState.END).u32(nextNetworkId).toBytes());
    }

    private void writeOwn(long count) {
        for (long left = count; left > 0; left -= PIECE_BYTES) {
            int size = (int) Math.min(left, PIECE_BYTES);
            writeRaw(SavedState.BYTES, size, visitor -> reader.show(size, visitor));
        }
    }

    private void writeShare(Backlog.Share share) {
        SharedBody body = share.body;
        if (bodies.putIfAbsent(body, bodies.size()) == null) {
            PageCursor cursor = new PageCursor();
            body.placeAtStart(cursor);
            writeRaw(SavedState.BODY, body.size(), visitor -> cursor.show(body.size(), visitor));
        }
        PayloadWriter out = new PayloadWriter().u8(SavedState.SHARE).u32(Objects.requireNonNull(bodies.get(body)));
        records.accept(out.u32(body.size() - (int) (share.end - share.start)).toBytes());
    }

    private void writeRaw(int type, int size, Consumer<ClientTransport.Visitor> source) {
        ByteBuffer record = ByteBuffer.allocate(1 + size).put((byte) type);
        source.accept((slab, offset, length) -> {
            record.put(slab.bytes().slice(offset, length));
            return true;
        });
        records.accept(record.array());
    }
}
