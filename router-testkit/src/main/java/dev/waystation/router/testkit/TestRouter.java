package dev.waystation.router.testkit;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.TokenVerifier;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.DatagramTransport;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.Slab;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The real router's logic, running on a {@link Machine}. It listens and answers discovery on port
 * {@value Protocol#DEFAULT_PORT}. Not thread-safe.
 */
public final class TestRouter implements RouterStarter.Running {
    private static final int LOG_LINES = 1000;

    private final Machine machine;
    private final RouterIdentity identity;
    private final Limits limits;
    private final SplittableRandom random;
    private final Deque<String> log = new ArrayDeque<>();
    private RouterProcess process;

    /** Where its core gets memory. The kit's own tests make this fail. */
    Slab.Source memory = Slab.Source.HEAP;

    /** False while it stands by. */
    boolean discoverable = true;

    private boolean embedded;
    private @Nullable AccessKey accessKey;
    private @Nullable TokenVerifier tokens;

    /** The saved state, while it is down for a restart. */
    @Nullable
    List<byte[]> saved;

    TestRouter(Machine machine, Limits limits) {
        this.limits = limits;
        this.random = machine.world.random.split();
        this.machine = machine;
        this.identity = RouterIdentity.of(machine.name(), random.nextInt());
        this.process = launch();
    }

    private RouterProcess launch() {
        RouterCore core = new RouterCore(identity, limits, size -> memory.allocate(size), random, this::record);
        if (embedded) {
            core.admin(machine.world.clock.now()).markEmbedded(InetAddress.getLoopbackAddress());
        }
        if (accessKey != null) {
            core.requireAccessKey(accessKey);
        }
        if (tokens != null) {
            core.requireTokens(tokens);
        }
        core.serveDatagrams(new DatagramTransport() {
            @Override
            public String publicHost() {
                return "";
            }

            @Override
            public int publicPort() {
                return VirtualDatagrams.ROUTER_PORT;
            }
        });
        return new RouterProcess(machine.world, core, TimeUnit.MILLISECONDS.toNanos(limits.get(Limit.KEEPALIVE)));
    }

    /** Makes it a private router, for those who connect from now on. */
    public void requireAccessKey(String key) {
        accessKey = new AccessKey(key);
        process.core.requireAccessKey(accessKey);
    }

    /** Seats only players whose token this verifier accepts, from now on. */
    public void requireTokens(TokenVerifier verifier) {
        tokens = verifier;
        process.core.requireTokens(verifier);
    }

    /** Where players on any machine host and join. */
    public RouterAddress address() {
        return RouterAddress.of(localAddress());
    }

    @Override
    public InetSocketAddress localAddress() {
        return new InetSocketAddress(machine.address(), Protocol.DEFAULT_PORT);
    }

    /** The machine that it runs on. A fault of that machine's line hits every player. */
    public Machine machine() {
        return machine;
    }

    /** Every counter now; after stopping or being killed, their last values. */
    public Map<Counter, Long> counters() {
        return process.core.snapshot();
    }

    /** One of the {@link #counters}. */
    public long count(Counter counter) {
        // A test may watch the memory after every packet, which a whole snapshot each time would make slow.
        return counter == Counter.MEMORY_BYTES
                ? process.core.memoryInUse()
                : Objects.requireNonNull(counters().get(counter));
    }

    /** The last {@value #LOG_LINES} lines that it has logged, each with its virtual time. For people to read. */
    public List<String> log() {
        return List.copyOf(log);
    }

    /** False once it has finished stopping, or has been killed. */
    public boolean isRunning() {
        return saved != null || !process.hasExited();
    }

    /** Starts an orderly stop, and returns at once. Players get what is queued for them, then {@code ROUTER_STOPPED}. */
    public void stop() {
        saved = null;
        process.stop();
    }

    /**
     * Saves the sessions and stops, as a router with a state file does, and returns at once. After the downtime it starts
     * again with those sessions, and with its counters at 0.
     *
     * @throws IllegalStateException if it is not listening
     */
    public void restart(Duration downtime) {
        long nanos = VirtualClock.nanos("downtime", downtime);
        if (!isListening()) {
            throw new IllegalStateException(this + " has stopped, or is restarting already");
        }
        List<byte[]> records = process.stopAndSave();
        saved = records;
        machine.world.clock.after(nanos, () -> startAgain(records, downtime));
    }

    @SuppressWarnings("ReferenceEquality") // It may have been stopped, or killed and restarted, once more meanwhile.
    private void startAgain(List<byte[]> records, Duration downtime) {
        if (saved == records) {
            saved = null;
            process = launch();
            try {
                if (!records.isEmpty()) {
                    process.core.restore(records.iterator(), downtime, machine.world.clock.now());
                }
            } catch (PayloadException e) {
                throw new AssertionError(this + " cannot read what it saved (" + machine.world + ")", e);
            }
            process.flushSoon();
        }
    }

    /** Ends it as a crash would. What it had queued is lost, and players get {@code ROUTER_LOST}. */
    public void kill() {
        saved = null;
        process.kill();
    }

    /**
     * {@linkplain #kill Kills} it, and starts it again on its address after the downtime, as a supervisor would. It then has no
     * sessions but those that {@linkplain dev.waystation.router.client.SessionOptions#survivesRouter survive their router}.
     */
    public void killAndRestart(Duration downtime) {
        long nanos = VirtualClock.nanos("downtime", downtime);
        kill();
        List<byte[]> nothing = new ArrayList<>();
        saved = nothing;
        machine.world.clock.after(nanos, () -> startAgain(nothing, downtime));
    }

    @Override
    public void markEmbedded() {
        embedded = true;
        process.core.admin(machine.world.clock.now()).markEmbedded(InetAddress.getLoopbackAddress());
    }

    @Override
    public void takeOver() {
        discoverable = true;
    }

    /** {@linkplain #stop Stops} it, and runs the network until that is done: about two virtual seconds at most. */
    @Override
    public void close() {
        stop();
        machine.world.runUntil(process::hasExited, this + " is stopping");
    }

    @Override
    public String toString() {
        return "the router on " + machine;
    }

    void changeLimits(Limits wanted) {
        process.core.admin(machine.world.clock.now()).changeLimits(wanted);
        process.flushSoon();
    }

    boolean isListening() {
        return process.isListening();
    }

    void accept(VirtualSocket socket, InetSocketAddress caller) {
        process.accept(socket, caller);
    }

    void receive(DatagramTransport.Socket socket, InetSocketAddress source, byte[] packet) {
        process.core.receivedPacket(socket, source, packet, packet.length, machine.world.clock.now());
        process.flushSoon();
    }

    Discovery.Reply answerProbe() {
        process.core.counters().increment(Counter.DISCOVERY_ANSWERED);
        return new Discovery.Reply(
                Protocol.DEFAULT_PORT, identity.id(), WireString.cut(machine.name(), Protocol.MAX_NAME_BYTES));
    }

    void onExit(Runnable action) {
        process.onExit(action);
    }

    void stopThen(Runnable action) {
        stop();
        process.onExit(action);
    }

    private void record(EventLog.Topic topic, Supplier<String> line) {
        if (topic != EventLog.Topic.DETAIL) {
            if (log.size() == LOG_LINES) {
                log.remove();
            }
            log.add(machine.world.timeInWords() + " " + line.get());
        }
    }
}
