package dev.waystation.router.service;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.AdminOperations;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.RouterIdentity;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The core on one Netty event loop, with a background thread for whatever could block: their start and their end. */
final class RouterLoop {
    private static final int BACKGROUND_TASKS = 1024;
    private static final int LEFTOVERS_PER_HEAP = 4;

    /** Longer than the core takes to see its clients out. */
    private static final int STOP_SECONDS = 5;

    /** A log that is blocked, as on a full pipe, must not keep the router from stopping. */
    private static final int LOG_FLUSH_MILLIS = 1000;

    private final OwnedThread loopThread = new OwnedThread("waystation-router");
    private final OwnedThread backgroundThread = new OwnedThread("waystation-router-background");
    private final ExecutorService background =
            new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(BACKGROUND_TASKS), backgroundThread);
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Sockets sockets;
    private final Limits limits;
    private final NativeMemory memory;
    private final EventLoop loop;
    private final FoldingLog log;
    private final Pump pump;
    private final Listeners listeners;
    private final @Nullable Tls tls;

    /** Used on the loop, which it blocks: but only before the first client, and when there are to be no more. */
    private @Nullable StateFile state;

    RouterLoop(Sockets sockets, RouterIdentity identity, Limits limits, RandomGenerator random, @Nullable Tls tls) {
        this.sockets = sockets;
        this.limits = limits;
        this.tls = tls;
        this.memory = new NativeMemory(sockets::addressOf);
        // Not a group of loops, which starts a non-daemon thread of Netty's when it ends.
        this.loop = new SingleThreadIoEventLoop(null, loopThread, sockets.ioHandler());
        this.log = new FoldingLog(LoggerFactory.getLogger(Router.class), background, loop);
        this.pump = new Pump(new RouterCore(identity, limits, memory, random, log), loop, log);
        this.listeners = new Listeners(sockets, loop);
    }

    void requireAccessKey(AccessKey key) {
        loop.execute(() -> pump.core.requireAccessKey(key));
    }

    /** Takes over the sessions in the file, and saves to it on closing. To be called before listening. */
    void keepStateIn(Path path) throws IOException {
        Logger logger = LoggerFactory.getLogger(Router.class);
        StateFile file = StateFile.lock(path, StateFile.PATIENCE, InstantSource.system(), logger);
        Future<?> restored = loop.submit(() -> {
            file.restore(pump.core);
            pump.flushSoon();
            state = file;
            return null;
        });
        if (!restored.awaitUninterruptibly().isSuccess()) {
            file.close();
            throw asIoException(restored.cause());
        }
    }

    void joinFleet(FleetDirectory directory) {
        loop.submit(() -> pump.core.joinFleet((Directory) directory, pump::runSoon))
                .syncUninterruptibly();
    }

    Entrance entrance(List<AddressRange> trustedProxies, boolean tlsOnly) {
        Leftovers leftovers = new Leftovers(Runtime.getRuntime().maxMemory() / LEFTOVERS_PER_HEAP);
        return new Entrance(pump, leftovers, trustedProxies, tls, tlsOnly, null);
    }

    InetSocketAddress listen(@Nullable InetAddress host, int port, Entrance entrance) throws IOException {
        ServerBootstrap server = new ServerBootstrap();
        sockets.serveClients(server, entrance, memory, Duration.ofMillis(limits.get(Limit.KEEPALIVE)));
        Channel listener = listeners.tcp(host, port, server);
        // Netty's acceptor pauses for a second after a failure, and then passes it on to here.
        listener.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
                log.log(
                        EventLog.Topic.LIMIT,
                        () -> "cannot accept a connection (is `ulimit -n` too low?): " + problem.getMessage());
            }
        });
        return (InetSocketAddress) listener.localAddress();
    }

    /** Returns the UDP port in use. */
    int answerDiscovery(@Nullable InetAddress listeningOn, int port, Discovery.Reply reply) throws IOException {
        InetAddress host = listeningOn == null || listeningOn.isAnyLocalAddress() ? null : listeningOn;
        DiscoveryPolicy policy =
                new DiscoveryPolicy(host, limits.get(Limit.DISCOVERY_RATE), new SubnetCache(background));
        DiscoveryResponder responder = new DiscoveryResponder(policy, reply, pump.core.counters(), log);
        Channel first = listeners.udp(host, port, responder);
        int portInUse = ((InetSocketAddress) first.localAddress()).getPort();
        if (host != null) {
            responder.replyThrough(first);
            listeners.udp(null, portInUse, responder);
        }
        return portInUse;
    }

    synchronized Map<Counter, Long> counters() {
        if (stopped.getCount() == 0) {
            return pump.core.snapshot();
        }
        Future<Map<Counter, Long>> snapshot = loop.submit(pump.core::snapshot);
        return snapshot.syncUninterruptibly().getNow();
    }

    /** Runs an operator's action on the loop, and gives its result or its exception. */
    synchronized <T> T oversee(Function<AdminOperations, T> action) {
        if (stopped.getCount() == 0) {
            throw new IllegalStateException("the router has been closed");
        }
        // Scheduled, so that the sockets are served between any two actions.
        Future<T> done = loop.schedule(
                () -> {
                    pump.flushSoon();
                    return action.apply(pump.core.admin(System.nanoTime()));
                },
                0,
                SECONDS);
        return done.syncUninterruptibly().getNow();
    }

    void drain() {
        oversee(core -> {
            listeners.close();
            core.drain();
            return true;
        });
        // In a later pass, by which NIO has freed the ports too. The successor waits for the file's lock.
        oversee(core -> {
            try (StateFile file = state) {
                state = null;
                return file != null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void awaitStop() throws InterruptedException {
        stopped.await();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Joining the thread waits for more than that future does.
    synchronized void close() {
        if (stopped.getCount() == 0) {
            return;
        }
        var idle = loop.<Boolean>newPromise();
        Future<?> saved = loop.submit(() -> {
            listeners.close();
            try (StateFile file = state) {
                if (file != null) {
                    file.save(pump.core);
                }
            } finally {
                pump.stop(() -> idle.trySuccess(true));
            }
            return null;
        });
        saved.awaitUninterruptibly();
        idle.awaitUninterruptibly(STOP_SECONDS, SECONDS);
        if (tls != null) {
            tls.close();
        }
        loop.execute(log::endPeriod);
        loop.shutdownGracefully(0, 0, SECONDS);
        loopThread.join(Long.MAX_VALUE);
        memory.release();
        background.shutdown();
        backgroundThread.join(LOG_FLUSH_MILLIS);
        stopped.countDown();
        if (!saved.isSuccess()) {
            IOException failure = asIoException(saved.cause());
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    private static IOException asIoException(Throwable problem) {
        return problem instanceof IOException failure ? failure : new IOException(problem);
    }
}
