package dev.waystation.router.core.internal.restart;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.memory.PageCursor;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.SavedState;
import dev.waystation.router.core.internal.session.Journals;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Turns players, their logs and their sessions into the records of a {@link SavedState}, one at a time. */
final class StateWriter {
    private static final int PIECE_BYTES = 64 * 1024;

    private final Consumer<byte[]> records;
    private final BacklogReader reader;
    private final Map<Chunk, Integer> chunkNumbers = new HashMap<>();

    StateWriter(Consumer<byte[]> records, BacklogReader reader) {
        this.records = records;
        this.reader = reader;
    }

    void writeClock(long nanos) {
        finish(start(SavedState.CLOCK).u64(nanos));
    }

    void write(HeldSeat seat) {
        Player player = Objects.requireNonNull(Player.of(seat.link));
        LinkState state = Objects.requireNonNull(seat.link.heartbeat()).state;
        InetSocketAddress address = seat.link.address();
        Backlog backlog = seat.link.backlog;
        PayloadWriter out = start(SavedState.PLAYER);
        out.u32(player.lentId).string(player.name).u32(player.features);
        out.sizedBytes(address.getAddress().getAddress()).u16(address.getPort());
        seat.secrets.writeTo(out).u32(seat.attempt()).u64(state.taken());
        finish(out.u64(backlog.start()).u64(backlog.frameEnd()));
        finish(start(SavedState.CREDIT).u64(state.inheritableCredit()));
        if (player.id != player.lentId) {
            finish(start(SavedState.SESSION_ID).u32(player.id));
        }

        backlog.describe(new Backlog.Pieces() {
            @Override
            public void own(long position, long count) {
                writeOwn(backlog, position, count);
            }

            @Override
            public void shared(List<Chunk> chunks, int skipped) {
                writeSpan(chunks, skipped);
            }
        });
    }

    void write(HeldSeats.Loss loss) {
        PayloadWriter out = loss.secrets().writeTo(start(SavedState.LOSS)).oneOf(loss.farewell());
        finish(out.string(WireString.cut(loss.detail(), Protocol.MAX_REASON_BYTES)));
    }

    void write(RouterSession session) {
        PayloadWriter out = start(SavedState.SESSION);
        session.save(out);
        finish(out);
        out = start(SavedState.DETAILS);
        session.saveDetails(out);
        finish(out);
        if (session.journal() != null) {
            out = start(SavedState.JOURNAL);
            Journals.save(session, out);
            finish(out);
        }
        for (StateMessage.Changes part :
                StateMessage.Changes.inParts(StateMessage.Changes.NOBODY, session.store.entries())) {
            finish(part.writeTo(start(SavedState.ENTRIES)));
        }
    }

    void end(int nextNetworkId) {
        finish(start(SavedState.END).u32(nextNetworkId));
    }

    private void writeOwn(Backlog backlog, long position, long count) {
        if (count > 0) {
            reader.seek(backlog, position);
        }
        for (long left = count; left > 0; left -= PIECE_BYTES) {
            int size = (int) Math.min(left, PIECE_BYTES);
            writeRaw(SavedState.BYTES, size, visitor -> reader.show(size, visitor));
        }
    }

    private void writeSpan(List<Chunk> chunks, int skipped) {
        int[] numbers = chunks.stream().mapToInt(this::numberOf).toArray();
        PayloadWriter ranges = new PayloadWriter();
        int rangeCount = 0;
        for (int from = 0, to = 1; from < numbers.length; from = to++, rangeCount++) {
            while (to < numbers.length && numbers[to] == numbers[to - 1] + 1) {
                to++;
            }
            ranges.u32(numbers[from]).u32(to - from);
        }
        finish(start(SavedState.SPAN).u32(skipped).u32(rangeCount).bytes(ranges.toBytes()));
    }

    /** Writes the chunk, unless that has been done. */
    private int numberOf(Chunk chunk) {
        Integer known = chunkNumbers.putIfAbsent(chunk, chunkNumbers.size());
        if (known != null) {
            return known;
        }
        PageCursor cursor = new PageCursor();
        chunk.placeAtStart(cursor);
        int type = chunk.isAddressed() ? SavedState.FRAMES : SavedState.BODY;
        writeRaw(type, chunk.size(), visitor -> cursor.show(chunk.size(), visitor));
        return chunkNumbers.size() - 1;
    }

    private void writeRaw(int type, int size, Consumer<ClientTransport.Visitor> source) {
        ByteBuffer record = ByteBuffer.allocate(1 + size).put((byte) type);
        source.accept((slab, offset, length) -> {
            record.put(slab.bytes().slice(offset, length));
            return true;
        });
        records.accept(record.array());
    }

    private static PayloadWriter start(int type) {
        return new PayloadWriter().u8(type);
    }

    private void finish(PayloadWriter record) {
        records.accept(record.toBytes());
    }
}
