package dev.waystation.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.PrintWriter;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Writes the log from a thread of its own, so that a pipe that nobody reads cannot keep a signal from its effect. */
final class LogWriter implements Consumer<String>, AutoCloseable {
    private static final int MAX_WAITING_LINES = 4096;
    private static final int FLUSH_MILLIS = 2000;

    private final PrintWriter out;
    private final AtomicLong lost = new AtomicLong();
    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            MILLISECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING_LINES),
            LogWriter::newThread,
            (line, executor) -> lost.incrementAndGet());

    LogWriter(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void accept(String line) {
        writer.execute(() -> {
            out.println(line);
            if (lost.get() > 0 && writer.getQueue().isEmpty()) {
                LoggerFactory.getLogger(LogWriter.class)
                        .warn("{} lines were lost while nothing read the log", lost.getAndSet(0));
            }
        });
    }

    @Override
    public void close() {
        writer.shutdown();
        try {
            writer.awaitTermination(FLUSH_MILLIS, MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "waystation-log");
        thread.setDaemon(true);
        return thread;
    }
}
