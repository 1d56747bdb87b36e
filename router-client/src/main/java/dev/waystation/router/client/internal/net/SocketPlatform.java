package dev.waystation.router.client.internal.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.DatagramPort;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.Search;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLContext;

/** Real sockets and real time, on daemon threads that end when they have nothing to do. */
public final class SocketPlatform implements Platform {
    public static final Platform INSTANCE = new SocketPlatform(Trust.SYSTEM);

    private static final long IDLE_MILLIS = 250;

    // A connection has one task here at a time, which bounds the threads.
    private final Executor workers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_MILLIS,
            MILLISECONDS,
            new SynchronousQueue<>(),
            task -> daemon("waystation-errand", task));

    private final Trust trust;

    private SocketPlatform(Trust trust) {
        this.trust = trust;
    }

    public static Platform trusting(SSLContext authorities) {
        return new SocketPlatform(new Trust(authorities));
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Runnable dial(ConnectionHandler handler) {
        SocketDriver driver = new SocketDriver(handler, trust, workers);
        daemon("waystation-client", driver).start();
        return driver::wake;
    }

    @Override
    public DatagramPort openDatagrams(InetSocketAddress router, DatagramPort.Receiver receiver) {
        UdpSocket socket = new UdpSocket(router, receiver);
        daemon("waystation-datagrams", socket).start();
        return socket;
    }

    @Override
    public Runnable search(Search search) {
        Thread thread = daemon("waystation-search", new LanSearch(search));
        thread.start();
        return thread::interrupt;
    }

    @Override
    public List<InetAddress> lanAddresses(InetSocketAddress router) {
        return LocalAddresses.of(router, LocalAddresses.ranked());
    }

    @Override
    public boolean await(Object monitor, BooleanSupplier condition, long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        synchronized (monitor) {
            while (!condition.getAsBoolean()) {
                long remaining = timeoutNanos - (System.nanoTime() - start);
                if (remaining <= 0) {
                    return false;
                }
                NANOSECONDS.timedWait(monitor, remaining);
            }
            return true;
        }
    }

    @Override
    public Runnable after(long nanos, Runnable task) {
        CountDownLatch early = new CountDownLatch(1);
        workers.execute(() -> {
            try {
                boolean unused = early.await(nanos, NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            task.run();
        });
        return early::countDown;
    }

    /** The same exception also stands for a machine that does not answer, and on Android for a network that is down. */
    @Override
    public boolean isRefusal(IOException problem) {
        String words = String.valueOf(problem.getMessage()).toLowerCase(Locale.ROOT);
        return problem instanceof ConnectException && !words.contains("timed out") && !words.contains("unreach");
    }

    @Override
    public void handOff(Runnable task) {
        workers.execute(task);
    }

    /** The timeout for a selector, which takes 0 as "no limit" and so must be given at least 1. */
    static long selectMillis(long nanos) {
        return nanos == FOREVER ? 0 : NANOSECONDS.toMillis(Math.max(0, nanos)) + 1;
    }

    private static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
