package dev.waystation.router.service.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.TokenVerifier;
import dev.waystation.router.core.internal.AdminOperations;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.discovery.DiscoveryPolicy;
import dev.waystation.router.service.internal.discovery.DiscoveryResponder;
import dev.waystation.router.service.internal.discovery.SubnetCache;
import dev.waystation.router.service.internal.epoll.EpollSupport;
import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.handshake.TrustedProxies;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.internal.listener.DatagramListener;
import dev.waystation.router.service.internal.listener.Listeners;
import dev.waystation.router.service.internal.listener.NioSockets;
import dev.waystation.router.service.internal.listener.Sockets;
import dev.waystation.router.service.internal.loop.CoreDriver;
import dev.waystation.router.service.internal.loop.JoinableThreadFactory;
import dev.waystation.router.service.internal.loop.NativeMemory;
import dev.waystation.router.service.internal.loop.RateLimitedLog;
import dev.waystation.router.service.internal.state.StateFile;
import dev.waystation.router.service.internal.tls.ServerTls;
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
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The core on one Netty event loop, with a background thread for whatever could block: their start and their end. */
public final class RouterLoop {
    private static final int BACKGROUND_TASKS = 1024;
    private static final int HANDSHAKE_BUDGETS_PER_HEAP = 4;

    /** Longer than the core takes to see its clients out. */
    private static final int STOP_SECONDS = 5;

    /** A log that is blocked, as on a full pipe, must not keep the router from stopping. */
    private static final int LOG_FLUSH_MILLIS = 1000;

    private final JoinableThreadFactory loopThread = new JoinableThreadFactory("waystation-router");
    private final JoinableThreadFactory backgroundThread = new JoinableThreadFactory("waystation-router-background");
    private final ExecutorService background =
            new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(BACKGROUND_TASKS), backgroundThread);
    private final JoinableThreadFactory accountsThread = new JoinableThreadFactory("waystation-router-accounts");

    /** Its thread starts with the first sign-in. The core bounds how many checks wait. */
    private final ExecutorService accounts = Executors.newSingleThreadExecutor(accountsThread);

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Sockets sockets;
    private final Limits limits;
    private final NativeMemory memory;
    private final EventLoop loop;
    private final Logger logger;
    private final RateLimitedLog log;
    private final RouterCore core;
    private final CoreDriver driver;
    private final Listeners listeners;
    private final @Nullable ServerTls tls;

    /** Used on the loop, which it blocks: but only before the first client, and when there are to be no more. */
    private @Nullable StateFile state;

    public RouterLoop(
            boolean allowEpoll,
            RouterIdentity identity,
            Limits limits,
            RandomGenerator random,
            @Nullable ServerTls tls,
            Logger logger) {
        this.sockets = allowEpoll ? EpollSupport.sockets(logger).orElseGet(NioSockets::new) : new NioSockets();
        this.logger = logger;
        this.limits = limits;
        this.tls = tls;
        this.memory = new NativeMemory(sockets::addressOf);
        // Not a group of loops, which starts a non-daemon thread of Netty's when it ends.
        this.loop = new SingleThreadIoEventLoop(null, loopThread, sockets.ioHandler());
        this.log = new RateLimitedLog(logger, background, loop);
        this.core = new RouterCore(identity, limits, memory, random, log);
        this.driver = new CoreDriver(core, loop, log);
        this.listeners = new Listeners(sockets, loop);
        core.checkAccountsOn(accounts::execute, driver::runSoon);
    }

    public void requireTokens(TokenVerifier verifier) {
        loop.execute(() -> core.requireTokens(verifier));
    }

    public void requireAccessKey(AccessKey key) {
        loop.execute(() -> core.requireAccessKey(key));
    }

    /** Takes over the sessions in the file, and saves to it on closing. To be called before listening. */
    public void keepStateIn(Path path) throws IOException {
        StateFile file = StateFile.lock(path, StateFile.LOCK_TIMEOUT, InstantSource.system(), logger);
        Future<?> restored = loop.submit(() -> {
            file.restore(core);
            driver.flushSoon();
            state = file;
            return null;
        });
        if (!restored.awaitUninterruptibly().isSuccess()) {
            file.close();
            throw asIoException(restored.cause());
        }
    }

    public void joinFleet(FleetDirectory directory) {
        loop.submit(() -> core.joinFleet((Directory) directory, driver::runSoon))
                .syncUninterruptibly();
    }

    public ListenerConfig listenerConfig(TrustedProxies proxies, boolean tlsOnly) {
        HandshakeBudget budget = new HandshakeBudget(Runtime.getRuntime().maxMemory() / HANDSHAKE_BUDGETS_PER_HEAP);
        return new ListenerConfig(driver, budget, new LayerBuffers(memory), proxies, tls, tlsOnly, null);
    }

    public InetSocketAddress listen(@Nullable InetAddress host, int port, ListenerConfig listener) throws IOException {
        ServerBootstrap server = new ServerBootstrap();
        sockets.serveClients(server, listener, memory, Duration.ofMillis(limits.get(Limit.KEEPALIVE)));
        Channel channel = listeners.tcp(host, port, server);
        // Netty's acceptor pauses for a second after a failure, and then passes it on to here.
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
                log.log(
                        EventLog.Topic.LIMIT,
                        () -> "cannot accept a connection (is `ulimit -n` too low?): " + problem.getMessage());
            }
        });
        return (InetSocketAddress) channel.localAddress();
    }

    /** Returns the UDP port in use. */
    public int answerDiscovery(@Nullable InetAddress listeningOn, int port, Discovery.Reply reply) throws IOException {
        InetAddress host = listeningOn == null || listeningOn.isAnyLocalAddress() ? null : listeningOn;
        DiscoveryPolicy policy =
                new DiscoveryPolicy(host, limits.get(Limit.DISCOVERY_RATE), new SubnetCache(background));
        DiscoveryResponder responder = new DiscoveryResponder(policy, reply, core.counters(), log);
        Channel first = listeners.udp(host, port, responder);
        int portInUse = ((InetSocketAddress) first.localAddress()).getPort();
        if (host != null) {
            responder.replyThrough(first);
            listeners.udp(null, portInUse, responder);
        }
        return portInUse;
    }

    /** Returns the UDP port in use. */
    public int serveDatagrams(@Nullable InetAddress host, int tcpPort, DatagramListener.Settings settings)
            throws IOException {
        return new DatagramListener(sockets, loop, driver, listeners, host, tcpPort, settings).port();
    }

    public synchronized Map<Counter, Long> counters() {
        if (stopped.getCount() == 0) {
            return core.snapshot(); // The loop has ended, so nothing else uses the core.
        }
        Future<Map<Counter, Long>> snapshot = loop.submit(core::snapshot);
        return snapshot.syncUninterruptibly().getNow();
    }

    /** Runs an operator's action on the loop, and gives its result or its exception. */
    public synchronized <T> T administer(Function<AdminOperations, T> action) {
        if (stopped.getCount() == 0) {
            throw new IllegalStateException("the router has been closed");
        }
        // Scheduled, so that the sockets are served between any two actions.
        Future<T> done = loop.schedule(
                () -> {
                    driver.flushSoon();
                    return action.apply(core.admin(System.nanoTime()));
                },
                0,
                SECONDS);
        return done.syncUninterruptibly().getNow();
    }

    public void drain() {
        administer(admin -> {
            listeners.close();
            admin.drain();
            return true;
        });
        // In a later pass, by which NIO has freed the ports too. The successor waits for the file's lock.
        administer(admin -> {
            try (StateFile file = state) {
                state = null;
                return file != null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    public void awaitStop() throws InterruptedException {
        stopped.await();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Joining the thread waits for more than that future does.
    public synchronized void close() {
        if (stopped.getCount() == 0) {
            return;
        }
        var idle = loop.<Boolean>newPromise();
        Future<?> saved = loop.submit(() -> {
            listeners.close();
            try (StateFile file = state) {
                if (file != null) {
                    file.save(core);
                }
            } finally {
                driver.stop(() -> idle.trySuccess(true));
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
        accounts.shutdownNow();
        accountsThread.join(LOG_FLUSH_MILLIS);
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
