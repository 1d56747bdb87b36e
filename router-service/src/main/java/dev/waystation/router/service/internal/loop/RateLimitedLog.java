package dev.waystation.router.service.internal.loop;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.core.internal.port.EventLog;
import io.netty.util.concurrent.EventExecutor;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/**
 * Takes lines on the event loop and writes them on another thread. In each period a topic gets a quota of lines; those
 * beyond it, repeats, and those for which the writer has no room are only counted, in one line at its end.
 */
public final class RateLimitedLog implements EventLog {
    static final int PERIOD_SECONDS = 5;
    static final int LINES_PER_PERIOD = 100;

    private static final class Quota {
        int offered;
        int suppressed;
        String lastLine = "";
    }

    private final Logger logger;
    private final Executor writer;
    private final EventExecutor loop;
    private final Map<Topic, Quota> quotas = new EnumMap<>(Topic.class);
    private boolean bugLogged;
    private boolean inPeriod;

    public RateLimitedLog(Logger logger, Executor writer, EventExecutor loop) {
        this.logger = logger;
        this.writer = writer;
        this.loop = loop;
    }

    @Override
    public void log(Topic topic, Supplier<String> line) {
        if (!logger.isEnabledForLevel(levelOf(topic))) {
            return;
        }
        startPeriod();
        Quota quota = quotas.computeIfAbsent(topic, unused -> new Quota());
        if (quota.offered == LINES_PER_PERIOD) {
            quota.suppressed++;
            return;
        }
        quota.offered++;
        String text = line.get();
        if (text.equals(quota.lastLine) || !write(topic, text)) {
            quota.suppressed++;
        }
        quota.lastLine = text;
    }

    /** One stack trace in a period is enough. */
    public void logBug(String activity, Throwable bug) {
        startPeriod();
        if (!bugLogged) {
            bugLogged = tryToRun(() -> logger.error("unexpected failure; {}", activity, bug));
        }
    }

    public void endPeriod() {
        quotas.forEach((topic, quota) -> {
            if (quota.suppressed > 0) {
                write(topic, "and " + quota.suppressed + " more " + topic.name().toLowerCase(Locale.ROOT) + " lines");
            }
        });
        quotas.clear();
        bugLogged = false;
        inPeriod = false;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void startPeriod() {
        assert loop.inEventLoop();
        if (!inPeriod) {
            inPeriod = true;
            loop.schedule(this::endPeriod, PERIOD_SECONDS, SECONDS);
        }
    }

    private boolean write(Topic topic, String text) {
        return tryToRun(() -> logger.atLevel(levelOf(topic)).log("{}", text));
    }

    private boolean tryToRun(Runnable task) {
        try {
            writer.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private static Level levelOf(Topic topic) {
        return switch (topic) {
            case LIMIT, OPERATOR -> Level.WARN;
            case CONNECTION, MEMBERSHIP, REFUSAL, RECOVERY -> Level.INFO;
            case DETAIL -> Level.DEBUG;
        };
    }
}
