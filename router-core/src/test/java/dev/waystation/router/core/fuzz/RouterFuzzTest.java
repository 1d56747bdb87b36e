package dev.waystation.router.core.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.core.internal.port.Slab;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Whatever four clients send, the core writes only what a client can follow, keeps to its memory, and frees it all. Fuzz it with {@code bin/fuzz Router}. */
public final class RouterFuzzTest {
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

    private final RandomGenerator random = new Counting();
    private final CheckingClient[] clients = new CheckingClient[4];
    private final Set<Counter> counted = EnumSet.noneOf(Counter.class);
    private RouterCore core = launch();
    private int restoredPlayers;
    private long now;

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Router.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    @Test
    void aFewStepsReachTheKeyAResumeARestartARejoinAndTheEndOfAGrace() throws Exception {
        play(Base64.getDecoder().decode("PAAgACAAJAE8IQAhACUBPCgB/x0ABAYMCAAAAQItADgAMAA0ATwYASg="));

        assertEquals(2, restoredPlayers);
        assertTrue(counted.containsAll(Set.of(Counter.RESUMES, Counter.REJOINS, Counter.CLOSED_GRACE_OVER)));
    }

    @Test
    void holdsForRandomStepsOfSharedState() throws Exception {
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            ByteArrayOutputStream input = new ByteArrayOutputStream();
            for (int step = 0; step < 150; step++) {
                int client = random.nextInt(4);
                // Mostly requests and acknowledgements; now and then a greeting, any other step of a link, or any
                // frame.
                int action = List.of(
                                0x20, 0x24, 0x24, 0x24, 0x24, 0x28, 0x20 + 4 * random.nextInt(7), 4 * random.nextInt(8))
                        .get(random.nextInt(8));
                int first = action == 0x20 ? 0 : random.nextInt(256);
                int second = action == 0x24 ? random.nextInt(8) : 0;
                input.writeBytes(new byte[] {
                    (byte) (action + client),
                    3,
                    (byte) first,
                    (byte) second,
                    (byte) (action == 0x24 ? random.nextInt(256) : 0)
                });
            }
            RouterFuzzTest played = new RouterFuzzTest();
            played.play(input.toByteArray());
            counted.addAll(played.counted);
        }
        assertTrue(counted.contains(Counter.STORE_WRITES) && counted.contains(Counter.REFUSED_WRITES));
    }

    public static void fuzzerTestOneInput(byte[] input) throws PayloadException {
        new RouterFuzzTest().play(input);
    }

    /** The input is a series of steps: a byte that picks client and action, a count, and that many bytes. */
    private void play(byte[] input) throws PayloadException {
        for (int at = 0; at + 2 <= input.length; ) {
            int end = Math.min(input.length, at + 2 + (input[at + 1] & 0xFF));
            byte[] bytes = Arrays.copyOfRange(input, at + 2, end);
            if ((input[at] & 0x20) == 0) {
                step(client(input[at] & 3), input[at] >> 2 & 7, bytes);
            } else {
                linkStep(input[at] & 3, input[at] >> 2 & 7, Arrays.copyOf(bytes, 3));
            }
            flush();
            assertTrue(core.memoryInUse() <= MEMORY, "the memory is over its budget");
            at = end;
        }
        core.stop(now);
        windDown();
        assertEquals(0, core.snapshot().get(Counter.SESSIONS));
    }

    private RouterCore launch() {
        return new RouterCore(
                RouterIdentity.of("fuzzed", 1),
                LIMITS,
                Slab.Source.HEAP,
                random,
                (topic, line) -> assertFalse(line.get().contains("\n")));
    }

    private CheckingClient client(int index) {
        return clients[index] == null || clients[index].closed ? connect(index) : clients[index];
    }

    private CheckingClient connect(int index) {
        CheckingClient client = new CheckingClient();
        client.connection =
                core.accept(client, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1 + index), now);
        clients[index] = client;
        return client;
    }

    private void step(CheckingClient client, int action, byte[] bytes) {
        int first = bytes.length == 0 ? 0 : bytes[0] & 0xFF;
        switch (action) {
            case 0 -> send(client, bytes);
            case 1 -> send(client, Requests.frame(bytes, false, bytes.length - 4));
            case 2 -> send(client, Requests.frame(bytes, false, 100 * bytes.length));
            case 3 -> send(client, Requests.frame(bytes, true, bytes.length - 4));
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
    }

    private void linkStep(int index, int action, byte[] bytes) throws PayloadException {
        int choice = bytes[0] & 0xFF;
        switch (action) {
            case 0 -> send(client(index), Requests.greeting(client(index), choice));
            case 1 -> send(client(index), bytes[1] == 0 ? Requests.quickMatch(choice) : Requests.sharedState(bytes));
            case 2 -> send(client(index), Requests.pulse(client(index).taken - bytes[1], choice * choice, bytes[2]));
            case 3 -> resume(index, bytes[0] * bytes[1], bytes[2]);
            case 4 -> rejoin(index);
            case 5 -> {
                now += choice * RouterCore.TICK_NANOS;
                core.beat(now);
            }
            case 6 -> restart();
            default -> core.requireAccessKey(Requests.KEY);
        }
    }

    private void resume(int index, int countError, int attemptError) {
        CheckingClient old = clients[index];
        if (old != null && old.seat != null) {
            CheckingClient client = connect(index);
            client.succeed(old);
            client.blind |= countError != 0;
            int attempt = ++client.attempts + attemptError;
            send(client, Requests.bytes(new LinkMessage.Resume(old.seat.token(), old.taken - countError, attempt)));
        }
    }

    private void rejoin(int index) {
        CheckingClient old = clients[index];
        if (old != null && old.seat != null) {
            send(connect(index), Requests.bytes(new LinkMessage.Rejoin(old.seat.ticket(), Requests.BUILD)));
        }
    }

    /** Whatever its clients did, a router must be able to read all that it saves. */
    private void restart() throws PayloadException {
        List<byte[]> records = new ArrayList<>();
        SaveSummary saved = core.stopAndSave(records::add, now);
        windDown();
        core = launch();
        assertEquals(saved, core.restore(records.iterator(), Duration.ZERO, now));
        restoredPlayers += saved.players();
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

    private void windDown() {
        for (int ticks = 0; !core.isIdle(); ticks++) {
            assertTrue(ticks < 10, "the core does not stop");
            flush();
            now += 50 * RouterCore.TICK_NANOS;
            core.tick(now);
        }
        assertEquals(0, core.memoryInUse());
        core.snapshot().forEach((counter, count) -> {
            if (count > 0) {
                counted.add(counter);
            }
        });
    }
}
