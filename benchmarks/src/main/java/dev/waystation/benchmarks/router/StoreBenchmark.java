package dev.waystation.benchmarks.router;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * 64-byte values through {@code put}, loopback and an embedded router's store, until the writer has its answers and both
 * members have polled the changes. The keys come in a random order. {@link StoreMemory} measures the memory.
 */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 8, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class StoreBenchmark {
    private static final int BATCH = 500;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Param({"1000", "16000"})
    public int entries;

    private final byte[] value = Payloads.halfCompressible(64);
    private final List<String> keys = new ArrayList<>();
    private List<Session<byte[]>> members;
    private SharedMap<byte[]> map;
    private int next;
    private int changes;

    static String key(int number) {
        return "unit " + (10_000 + number);
    }

    @Setup
    public void fill() throws IOException, InterruptedException {
        Multiplayer<byte[]> net = Multiplayer.game("bench/1").build();
        Session<byte[]> writer = net.host(Router.onLoopback(), SessionOptions.named("bench"));
        Session<byte[]> reader = net.join(writer.joined().await());
        reader.joined().await();
        members = List.of(reader, writer);
        members.forEach(member -> member.map("units", Codec.bytes()).onChange((key, written, by) -> changes++));
        map = writer.map("units", Codec.bytes());
        for (int i = 0; i < entries; i++) {
            keys.add(key(i));
        }
        Collections.shuffle(keys, new Random(1));
        for (int i = 0; i < entries; i += BATCH) {
            putAndPoll();
        }
    }

    @TearDown
    public void disconnect() {
        members.forEach(Session::close);
        if (map.snapshot().size() != entries) {
            throw new IllegalStateException("the map has " + map.snapshot().size() + " entries");
        }
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void putAndPoll() throws IOException, InterruptedException {
        List<Request<Boolean>> writes = new ArrayList<>(BATCH);
        for (int i = 0; i < BATCH; i++) {
            writes.add(map.put(keys.get(next), value));
            next = (next + 1) % entries;
        }
        for (Session<byte[]> member : members) {
            for (changes = 0; changes < BATCH; member.poll((from, message) -> {})) {
                if (!member.awaitEvent(PATIENCE)) {
                    throw new IllegalStateException("only " + changes + " changes arrived");
                }
            }
        }
        for (Request<Boolean> write : writes) {
            write.await();
        }
    }
}
