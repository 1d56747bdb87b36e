package dev.waystation.benchmarks.router;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * 64-byte messages through {@code send}, loopback, an embedded router and another client's {@code poll}. With
 * {@code -prof gc}, the allocation is that of all their threads together.
 */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class ClientBenchmark {
    private static final int BATCH = 1000;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final byte[] message = Payloads.halfCompressible(64);
    private int received;
    private final SessionListener<byte[]> counter = (from, payload) -> received++;
    private Session<byte[]> sender;
    private Session<byte[]> reader;

    @Setup
    public void connect() throws IOException, InterruptedException {
        Multiplayer<byte[]> net = Multiplayer.game("bench/1").build();
        sender = net.host(Router.onLoopback(), SessionOptions.named("bench"));
        reader = net.join(sender.joined().await());
        reader.joined().await();
        while (sender.members().size() < 2 && sender.awaitEvent(PATIENCE)) {
            sender.poll(counter);
        }
    }

    @TearDown
    public void disconnect() {
        reader.close();
        sender.close();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void sendAndPoll() throws InterruptedException {
        int target = reader.self().id();
        for (int i = 0; i < BATCH; i++) {
            if (!sender.send(target, message).accepted()) {
                throw new IllegalStateException("a message was not accepted");
            }
        }
        for (received = 0; received < BATCH; reader.poll(counter)) {
            if (!reader.awaitEvent(PATIENCE)) {
                throw new IllegalStateException("only " + received + " messages arrived");
            }
        }
    }
}
