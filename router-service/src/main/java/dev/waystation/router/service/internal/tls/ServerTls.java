package dev.waystation.router.service.internal.tls;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.internal.loop.JoinableThreadFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;

/**
 * A router's TLS: its certificate, and two threads. One does the arithmetic of every handshake, so that a storm of them takes
 * one core at most and none of the loop's time. The other watches the files, which may be slow to read.
 */
public final class ServerTls implements AutoCloseable {
    private static final int WAITING_HANDSHAKES = 4096;
    private static final int STOP_MILLIS = 1000;

    // The handshake thread's own. No chain is longer than its file.
    final ByteBuffer handshakeRecord = ByteBuffer.allocateDirect(LayerBuffers.RECORD_BYTES);
    final ByteBuffer handshakeOutput = ByteBuffer.allocateDirect(PemFile.MAX_BYTES);

    private final CertificateReloader certificates;
    private final BlockingDeque<Runnable> steps = new LinkedBlockingDeque<>(WAITING_HANDSHAKES);
    private final ExecutorService handshakes;
    private final JoinableThreadFactory handshakeThread = new JoinableThreadFactory("waystation-router-handshakes");
    private final JoinableThreadFactory watchThread = new JoinableThreadFactory("waystation-router-certificate");
    private final ScheduledExecutorService watch;

    @SuppressWarnings("FutureReturnValueIgnored") // The watch ends with its executor.
    public ServerTls(CertificateSource source, Logger log) throws IOException {
        certificates = new CertificateReloader(source, log);
        handshakes = Executors.newSingleThreadExecutor(handshakeThread);
        watch = Executors.newSingleThreadScheduledExecutor(watchThread);
        watch.scheduleWithFixedDelay(
                certificates::check, CertificateReloader.CHECK_SECONDS, CertificateReloader.CHECK_SECONDS, SECONDS);
    }

    public CertificateReloader certificates() {
        return certificates;
    }

    /**
     * Has the thread take a step of a handshake, unless too many wait. One that has been answered goes first. In a storm its last
     * step would otherwise wait behind every newcomer's first, until its client had given up, and so would all the others'.
     */
    boolean offerStep(Runnable step, boolean answered) {
        if (handshakes.isShutdown() || !(answered ? steps.offerFirst(step) : steps.offerLast(step))) {
            return false;
        }
        handshakes.execute(() -> steps.remove().run());
        return true;
    }

    /** After the sockets have closed, and before the event loop ends: each waiting handshake goes back to it, to be freed. */
    @Override
    public void close() {
        handshakes.shutdown();
        watch.shutdown();
        handshakeThread.join(STOP_MILLIS);
        watchThread.join(STOP_MILLIS);
    }
}
