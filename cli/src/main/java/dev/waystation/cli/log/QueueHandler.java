package dev.waystation.cli.log;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.PrintWriter;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import org.slf4j.LoggerFactory;

/**
 * Writes the log from a thread of its own, so that a pipe that nobody reads can hold up neither the router nor a signal. The JDK's
 * own handlers all write on the caller's thread.
 */
final class QueueHandler extends Handler {
    static final int MAX_WAITING_LINES = 4096;
    private static final int STOP_MILLIS = 2000;

    private final PrintWriter out;
    private final AtomicLong lost = new AtomicLong();
    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            MILLISECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING_LINES),
            new DefaultThreadFactory("waystation-log", true),
            (line, executor) -> lost.incrementAndGet());

    QueueHandler(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void publish(LogRecord record) {
        String line = getFormatter().format(record);
        writer.execute(() -> {
            out.println(line);
            if (lost.get() > 0 && writer.getQueue().isEmpty()) {
                LoggerFactory.getLogger(QueueHandler.class)
                        .warn("{} lines were lost while nothing read the log", lost.getAndSet(0));
            }
        });
    }

    /** Each line is flushed as it is written. */
    @Override
    public void flush() {}

    /** Gives the lines that wait two seconds to be written. */
    @Override
    public void close() {
        writer.shutdown();
        try {
            writer.awaitTermination(STOP_MILLIS, MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
