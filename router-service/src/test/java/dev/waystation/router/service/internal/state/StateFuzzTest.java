package dev.waystation.router.service.internal.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.core.internal.port.Slab;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Whatever a state file holds, also behind a right checksum, it is refused and leaves the router empty, or gives a router
 * that can serve, save again and stop. Fuzz it with {@code bin/fuzz State}.
 */
public final class StateFuzzTest {
    private static final Limits LIMITS =
            Limits.defaults().with(Limit.MEMORY, 256 << 10).with(Limit.MAX_PAYLOAD, 30_000);
    private static final WireString BUILD = WireString.cut("chess/3", Protocol.MAX_NAME_BYTES);
    private static final byte PLAYER_RECORD = 1;
    private static final byte BODY_RECORD = 3;

    private final RouterCore core = new RouterCore(
            RouterIdentity.of("fuzzed", 1),
            LIMITS,
            Slab.Source.HEAP,
            new SplittableRandom(1),
            (topic, line) -> assertFalse(line.get().contains("\n")));
    private long now;

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/State.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    /** The input is tried as a file, as a file with its checksum put right, and as short records. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException, PayloadException {
        for (byte[] file : List.of(input, withChecksum(input), fileOfRecords(input))) {
            try {
                StateFormat.verify(new ByteArrayInputStream(file), file.length);
            } catch (StateFormat.Unusable refused) {
                continue;
            }
            List<byte[]> records = new ArrayList<>();
            StateFormat.records(new ByteArrayInputStream(file)).forEachRemaining(records::add);
            new StateFuzzTest().takeOver(records, input.length);
        }
    }

    private static byte[] withChecksum(byte[] input) {
        CRC32C checksum = new CRC32C();
        checksum.update(input);
        return ByteBuffer.allocate(input.length + Integer.BYTES)
                .put(input)
                .putInt((int) checksum.getValue())
                .array();
    }

    /** Each has one byte for its size, less one. A shared body is too large for that, and gives half its size instead. */
    private static byte[] fileOfRecords(byte[] input) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        StateFormat.write(file, Instant.EPOCH, records -> {
            for (int at = 0; at < input.length; ) {
                byte[] record = Arrays.copyOfRange(input, at + 1, at + 2 + (input[at] & 0xFF));
                at += 1 + record.length;
                boolean body = record[0] == BODY_RECORD && record.length == 3;
                records.accept(
                        body
                                ? Arrays.copyOf(
                                        record, 1 + 2 * ByteBuffer.wrap(record).getChar(1))
                                : record);
            }
            return new SaveSummary(0, 0, 0);
        });
        return file.toByteArray();
    }

    private void takeOver(List<byte[]> records, int choices) throws PayloadException {
        try {
            core.restore(records.iterator(), Duration.ZERO, now);
        } catch (PayloadException refused) {
            assertFalse(refused.getMessage().chars().anyMatch(Character::isISOControl));
            assertEmpty();
            return;
        }
        int left = choices;
        for (byte[] record : records) {
            if (record[0] == PLAYER_RECORD) {
                comeBack(new PayloadReader(record), left % 4);
                left /= 4;
            }
        }
        passTime(choices % 64);
        List<byte[]> saved = new ArrayList<>();
        core.stopAndSave(saved::add, now);
        passTime(4);
        assertTrue(core.isIdle(), "the core does not stop");
        assertEquals(0, core.memoryInUse());

        StateFuzzTest next = new StateFuzzTest();
        next.core.restore(saved.iterator(), Duration.ZERO, 0);
        next.core.stop(0);
        next.assertEmpty();
    }

    private void comeBack(PayloadReader player, int route) throws PayloadException {
        player.bytes(1 + Integer.BYTES);
        player.string(Protocol.MAX_NAME_BYTES);
        player.u32();
        player.sizedBytes(16);
        player.u16();
        LinkMessage.SeatHeld seat = LinkMessage.SeatHeld.readFields(player);
        int attempt = player.u32() + 1;
        player.u64();
        long logStart = player.u64();
        long sent = player.u64();
        long taken = route == 0 ? Math.max(0, logStart) : sent;
        if (route == 2) {
            play(new LinkMessage.Rejoin(seat.ticket(), BUILD).toFrame(), 0);
        } else if (route < 2) {
            play(new LinkMessage.Resume(seat.token(), taken, attempt).toFrame(), taken);
        }
    }

    private void play(FrameHeader greeting, long taken) {
        Connection connection =
                core.accept(new Sink(), new InetSocketAddress(InetAddress.getLoopbackAddress(), 1), now);
        FrameHeader pulse =
                new PayloadWriter().u64(taken).u32(-1).bytes(new byte[12]).toFrame(FrameType.PULSE);
        for (FrameHeader frame :
                List.of(greeting, pulse, new PayloadWriter().u8(1).toFrame(FrameType.SEND_BROADCAST))) {
            core.received(connection, ByteBuffer.wrap(frame.array()), now);
            flush();
        }
    }

    private void passTime(int seconds) {
        for (int second = 0; second < seconds; second++) {
            flush();
            now += 1_000_000_000L;
            core.beat(now);
            core.tick(now);
        }
    }

    private void flush() {
        for (int passes = 0; core.flush(now); passes++) {
            assertTrue(passes < 10_000, "the core never comes to rest");
        }
    }

    private void assertEmpty() {
        core.snapshot().forEach((counter, count) -> assertFalse(counter.isAmount() && count != 0, counter::name));
    }

    /** Takes a few thousand bytes at a time, so that writes end within frames. */
    private static final class Sink implements ClientTransport {
        private final ByteBuffer buffer = ByteBuffer.allocate(3000);

        @Override
        public boolean isWritable() {
            return true;
        }

        @Override
        public long write(Output output) {
            output.copyTo(buffer.clear());
            return buffer.position();
        }

        @Override
        public void setReading(boolean reading) {}

        @Override
        public void shutdownOutput() {}

        @Override
        public void close() {}
    }
}
