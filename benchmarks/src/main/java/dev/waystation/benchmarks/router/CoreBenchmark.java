package dev.waystation.benchmarks.router;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.Slab;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What the core spends on one 64-byte message in a session of eight, from its bytes to the writes, with no sockets. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(CoreBenchmark.MESSAGES_PER_READ)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class CoreBenchmark {
    static final int MESSAGES_PER_READ = 8;
    private static final int MEMBERS = 8;
    private static final int SESSION = 1;
    private static final WireString TEXT = WireString.cut("bench", 63);

    /** The router keeps an LZ4 history for a stock sender. */
    @Param({"false", "true"})
    public boolean stockSender;

    private final RouterCore core = new RouterCore(
            RouterIdentity.of("bench", 1),
            Limits.defaults(),
            size -> new Slab(ByteBuffer.allocateDirect(size), 0),
            () -> (long) SESSION << Integer.SIZE,
            (topic, line) -> {});
    private final List<Connection> members = new ArrayList<>();
    private final ByteBuffer broadcasts = oneRead(Payloads.frame(FrameType.SEND_BROADCAST, 64));
    private final ByteBuffer sends =
            oneRead(Payloads.frame(FrameType.SEND_TO, 64).target(2));

    @Setup
    public void seatMembers() {
        for (int i = 0; i < MEMBERS; i++) {
            Connection member = core.accept(new Sink(), new InetSocketAddress(InetAddress.getLoopbackAddress(), i), 0);
            ClientMessage hello = new ClientMessage.Hello(
                    TEXT, FrameHeader.VERSION, stockSender ? 0 : Feature.NO_LINKED_BLOCKS.mask());
            ClientMessage entry = i == 0
                    ? new ClientMessage.Register(TEXT, TEXT, TEXT, MEMBERS)
                    : new ClientMessage.Join(SESSION, TEXT);
            core.received(member, ByteBuffer.wrap(hello.toFrame().array()), 0);
            core.received(member, ByteBuffer.wrap(entry.toFrame().array()), 0);
            members.add(member);
        }
    }

    @TearDown
    public void checkThatMessagesWereRouted() {
        var counters = core.snapshot();
        if (counters.getOrDefault(Counter.REFUSED_REQUESTS, 0L) > 0
                || counters.getOrDefault(Counter.DELIVERIES, 0L) == 0) {
            throw new IllegalStateException("the benchmark measured something else: " + counters);
        }
    }

    @Benchmark
    public boolean broadcastToSeven() {
        return route(broadcasts);
    }

    @Benchmark
    public boolean sendToOne() {
        return route(sends);
    }

    private boolean route(ByteBuffer read) {
        core.received(members.get(0), read.clear(), 0);
        return core.flush(0);
    }

    private static ByteBuffer oneRead(FrameHeader frame) {
        ByteBuffer read = ByteBuffer.allocateDirect(MESSAGES_PER_READ * frame.frameSize());
        while (read.hasRemaining()) {
            read.put(frame.array());
        }
        return read;
    }
}
