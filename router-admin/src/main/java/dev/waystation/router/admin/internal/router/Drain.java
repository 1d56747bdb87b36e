package dev.waystation.router.admin.internal.router;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether a router drains, and until when. A signal and the admin port both start it, so it is safe from any thread. */
public final class Drain {
    private static final Logger LOG = LoggerFactory.getLogger(Drain.class);

    private final Router router;

    @GuardedBy("this")
    private @Nullable Duration defaultTimeout;

    @GuardedBy("this")
    private boolean started;

    /** By {@link System#nanoTime}. */
    @GuardedBy("this")
    private @Nullable Long deadline;

    public Drain(Router router) {
        this.router = router;
    }

    /** For a drain that is given no time of its own. Null lets it last until the games end. */
    public synchronized void setDefaultTimeout(@Nullable Duration timeout) {
        defaultTimeout = timeout;
    }

    /** Returns when the ports are free. A drain that is under way keeps its deadline, if it has one. */
    public synchronized void start() {
        start(deadline == null ? defaultTimeout : null);
    }

    /** The same, but this time replaces any deadline. */
    synchronized void start(@Nullable Duration timeout) {
        if (timeout != null) {
            deadline = System.nanoTime() + timeout.toNanos();
        }
        router.admin().drain();
        started = true;
        LOG.info(
                "draining: the ports are free, and the sessions ({}) play on until they end{}",
                router.counters().get(Counter.SESSIONS),
                timeLeft()
                        .map(left -> ", for " + roundedSeconds(left) + " s at most")
                        .orElse(""));
    }

    synchronized Optional<Duration> defaultTimeout() {
        return Optional.ofNullable(defaultTimeout);
    }

    synchronized boolean isStarted() {
        return started;
    }

    /** Whether it has started, and either the last player has gone or the time is up. */
    public synchronized boolean isOver() {
        return started
                && (timeLeft().filter(Duration::isZero).isPresent()
                        || router.counters().getOrDefault(Counter.CONNECTIONS, 0L) == 0);
    }

    synchronized Optional<Duration> timeLeft() {
        return Optional.ofNullable(deadline).map(end -> Duration.ofNanos(Math.max(0, end - System.nanoTime())));
    }

    static long roundedSeconds(Duration time) {
        return time.plusMillis(500).toSeconds();
    }
}
