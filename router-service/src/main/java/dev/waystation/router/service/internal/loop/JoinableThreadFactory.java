package dev.waystation.router.service.internal.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Makes the one thread of an executor and remembers it: an executor reports its end while its thread still runs. */
public final class JoinableThreadFactory implements ThreadFactory {
    private final String name;
    private volatile @Nullable Thread thread;

    public JoinableThreadFactory(String name) {
        this.name = name;
    }

    @Override
    public Thread newThread(Runnable task) {
        Thread made = new FastThreadLocalThread(task, name);
        made.setDaemon(true);
        thread = made;
        return made;
    }

    /** Waits for the thread to end, if it was ever made. An interrupt is kept for the caller. */
    public void join(long millis) {
        Thread running = thread;
        boolean interrupted = false;
        long start = System.nanoTime();
        long limit = MILLISECONDS.toNanos(millis);
        for (long waited = 0;
                running != null && running.isAlive() && waited < limit;
                waited = System.nanoTime() - start) {
            try {
                NANOSECONDS.timedJoin(running, limit - waited);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
