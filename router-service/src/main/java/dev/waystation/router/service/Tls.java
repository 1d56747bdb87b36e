package dev.waystation.router.service;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * A router's TLS: its certificate, and two threads. One does the arithmetic of every handshake, so that a storm of them takes
 * one core at most and none of the loop's time. The other watches the files, which may be slow to read.
 */
final class Tls implements AutoCloseable {
    private static final int WAITING_HANDSHAKES = 4096;
    private static final int STOP_MILLIS = 1000;

    final Renewals renewals;
    final ExecutorService handshakes;
    private final OwnedThread handshakeThread = new OwnedThread("waystation-router-handshakes");
    private final OwnedThread watchThread = new OwnedThread("waystation-router-certificate");
    private final ScheduledExecutorService watch;

    @SuppressWarnings("FutureReturnValueIgnored") // The watch ends with its executor.
    Tls(TlsIdentity identity) throws IOException {
        renewals = new Renewals(identity);
        handshakes =
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(WAITING_HANDSHAKES), handshakeThread);
        watch = Executors.newSingleThreadScheduledExecutor(watchThread);
        watch.scheduleWithFixedDelay(renewals::check, Renewals.CHECK_SECONDS, Renewals.CHECK_SECONDS, SECONDS);
    }

    /** Before the event loop ends, since a handshake that is done goes back to it. */
    @Override
    public void close() {
        handshakes.shutdownNow();
        watch.shutdown();
        handshakeThread.join(STOP_MILLIS);
        watchThread.join(STOP_MILLIS);
    }
}
