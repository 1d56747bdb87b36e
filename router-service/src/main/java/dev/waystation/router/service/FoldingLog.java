package dev.waystation.router.service;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.core.internal.port.EventLog;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/**
 * Takes lines on the event loop and writes them on another thread. In each period a topic gets a ration of lines; those
 * beyond it, repeats, and those for which the writer has no room are folded into one line that counts them.
 */
final class FoldingLog implements EventLog {
    static final int PERIOD_SECONDS = 5;
    static final int LINES_PER_PERIOD = 100;

    private static final class Ration {
        int offered;
        int folded;
        String lastLine = "";
    }

    private final Logger logger;
    private final Executor writer;
    private final ScheduledExecutorService loop;
    private final Map<Topic, Ration> rations = new EnumMap<>(Topic.class);
    private boolean bugLogged;
    private boolean inPeriod;

    FoldingLog(Logger logger, Executor writer, ScheduledExecutorService loop) {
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
        Ration ration = rations.computeIfAbsent(topic, unused -> new Ration());
        if (ration.offered == LINES_PER_PERIOD) {
            ration.folded++;
            return;
        }
        ration.offered++;
        String text = line.get();
        if (text.equals(ration.lastLine) || !write(topic, text)) {
            ration.folded++;
        }
        ration.lastLine = text;
    }

    /** One stack trace in a period is enough. */
    void logBug(String activity, Throwable bug) {
        startPeriod();
        if (!bugLogged) {
            bugLogged = tryToRun(() -> logger.error("unexpected failure; {}", activity, bug));
        }
    }

    void endPeriod() {
        rations.forEach((topic, ration) -> {
            if (ration.folded > 0) {
                write(topic, "and " + ration.folded + " more " + topic.name().toLowerCase(Locale.ROOT) + " lines");
            }
        });
        rations.clear();
        bugLogged = false;
        inPeriod = false;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void startPeriod() {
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
            case CONNECTION, MEMBERSHIP, REFUSAL -> Level.INFO;
            case DETAIL -> Level.DEBUG;
        };
    }
}
