package dev.waystation.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;

/**
 * Turns SIGINT and SIGTERM into an orderly stop with exit status 0. After a signal the process lives until {@link #close}
 * is called, or the grace is over.
 */
final class StopSignal implements AutoCloseable {
    /** More than a router needs to stop. It runs out only if the last log line blocks, as on a full pipe. */
    private static final int GRACE_SECONDS = 7;

    private final CountDownLatch requested = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);

    private StopSignal() {}

    static StopSignal install() {
        StopSignal signal = new StopSignal();
        Runtime.getRuntime().addShutdownHook(new Thread(signal::onShutdown, "waystation-stop"));
        return signal;
    }

    /** Leaves signals to the JVM. */
    static StopSignal never() {
        return new StopSignal();
    }

    void await() throws InterruptedException {
        requested.await();
    }

    @Override
    public void close() {
        finished.countDown();
    }

    private void onShutdown() {
        if (finished.getCount() == 0) {
            return; // The program is ending by itself, with a status of its own.
        }
        requested.countDown();
        try {
            finished.await(GRACE_SECONDS, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // The only supported way to replace the status that the JVM gives a signal, 128 plus its number.
        Runtime.getRuntime().halt(0);
    }
}
