package dev.waystation.router.core.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.CloseCause;
import dev.waystation.router.core.internal.Identity;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.Slab;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Whatever four clients send, the core writes only what a client can follow, keeps to its memory, and frees it all. Fuzz it with {@code bin/fuzz Router}. */
public final class RouterFuzzTest {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int MEMORY = 128 << 10;
    private static final Limits LIMITS = Limits.defaults()
            .with(Limit.MEMORY, MEMORY)
            .with(Limit.MAX_PAYLOAD, 20_000)
            .with(Limit.CONTROL_RATE, 20);

    /** Makes session ids and invite codes small numbers, which a fuzzer can hit on. */
    private static final class Counting implements RandomGenerator {
        private int ints;
        private long longs;

        @Override
        public int nextInt() {
            return ++ints;
        }

        @Override
        public long nextLong() {
            return ++longs;
        }
    }

    private final RouterCore core = new RouterCore(
            Identity.of("fuzzed", 1),
            LIMITS,
            Slab.Source.HEAP,
            new Counting(),
            (topic, line) -> assertFalse(line.get().contains("\n")));
    private final CheckingClient[] clients = new CheckingClient[4];
    private long now;

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Router.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    /** The input is a series of steps: a byte that picks client and action, a count, and that many bytes. */
    public static void fuzzerTestOneInput(byte[] input) {
        RouterFuzzTest run = new RouterFuzzTest();
        for (int at = 0; at + 2 <= input.length; ) {
            int end = Math.min(input.length, at + 2 + (input[at + 1] & 0xFF));
            run.step(run.client(input[at] & 3), input[at] >> 2 & 7, Arrays.copyOfRange(input, at + 2, end));
            at = end;
        }
        run.stop();
    }

    private CheckingClient client(int index) {
        if (clients[index] == null || clients[index].closed) {
            CheckingClient client = new CheckingClient();
            client.connection =
                    core.accept(client, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1 + index), now);
            clients[index] = client;
        }
        return clients[index];
    }

    private void step(CheckingClient client, int action, byte[] bytes) {
        int first = bytes.length == 0 ? 0 : bytes[0] & 0xFF;
        switch (action) {
            case 0 -> send(client, bytes);
            case 1 -> send(client, frame(bytes, false, bytes.length - 4));
            case 2 -> send(client, frame(bytes, false, 100 * bytes.length));
            case 3 -> send(client, frame(bytes, true, bytes.length - 4));
            case 4 -> client.room = 0;
            case 5 -> {
                client.room += (long) first * first;
                core.writable(client.connection);
            }
            case 6 -> {
                now += first * 5L * RouterCore.TICK_NANOS;
                core.tick(now);
            }
            default -> {
                client.hungUp = true;
                core.inputEnded(client.connection, first % 2 == 0 ? CloseCause.BY_CLIENT : CloseCause.LOST, now);
            }
        }
        flush();
        assertTrue(core.snapshot().get(Counter.MEMORY_BYTES) <= MEMORY, "the memory is over its budget");
    }

    /** Puts a sound header before the bytes, which a fuzzer would seldom hit on, and takes its fields from the first four. */
    private static byte[] frame(byte[] bytes, boolean compressed, int bodySize) {
        ByteBuffer fields = ByteBuffer.wrap(Arrays.copyOf(bytes, 4));
        int body = Math.max(0, bodySize);
        byte[] frame = new byte[FrameHeader.BYTES + body];
        Kind kind = KINDS.get((fields.get(0) & 0xFF) % KINDS.size());
        FrameHeader header = new FrameHeader().wrap(frame, 0).init(kind, compressed ? fields.getChar(2) : body);
        header.session(fields.get(1) & 7).target(fields.get(1) & 7).flags(fields.get(1) >> 3);
        if (compressed) {
            header.compressedBody(body);
        }
        if (bytes.length > 4) {
            System.arraycopy(bytes, 4, frame, FrameHeader.BYTES, bytes.length - 4);
        }
        return frame;
    }

    private void send(CheckingClient client, byte[] bytes) {
        if (client.reading && !client.hungUp) {
            core.received(client.connection, ByteBuffer.wrap(bytes), now);
        }
    }

    private void flush() {
        for (int passes = 0; core.flush(now); passes++) {
            assertTrue(passes < 10_000, "the core never comes to rest");
        }
    }

    private void stop() {
        core.stop(now);
        for (int ticks = 0; !core.isIdle(); ticks++) {
            assertTrue(ticks < 10, "the core does not stop");
            flush();
            now += 50 * RouterCore.TICK_NANOS;
            core.tick(now);
        }
        assertEquals(0, core.snapshot().get(Counter.SESSIONS));
        assertEquals(0, core.snapshot().get(Counter.MEMORY_BYTES));
    }
}
