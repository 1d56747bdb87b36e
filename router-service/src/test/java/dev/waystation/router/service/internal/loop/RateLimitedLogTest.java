package dev.waystation.router.service.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.internal.port.EventLog.Topic;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

class RateLimitedLogTest {
    private final Queue<SubstituteLoggingEvent> events = new ArrayDeque<>();
    private final List<Runnable> writerTasks = new ArrayList<>();
    private final EmbeddedChannel loop = new EmbeddedChannel();
    private boolean writerIsFull;
    private final RateLimitedLog log = new RateLimitedLog(
            new EventRecordingLogger(new SubstituteLogger("router", events, false), events),
            task -> {
                if (writerIsFull) {
                    throw new RejectedExecutionException();
                }
                writerTasks.add(task);
            },
            loop.eventLoop());

    private List<String> linesOfThePeriod() {
        loop.advanceTimeBy(RateLimitedLog.PERIOD_SECONDS, TimeUnit.SECONDS);
        loop.runScheduledPendingTasks();
        assertThat(events).as("lines written on the loop").isEmpty();
        writerTasks.forEach(Runnable::run);
        writerTasks.clear();
        List<String> lines = events.stream()
                .map(event -> MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()))
                .toList();
        events.clear();
        return lines;
    }

    @Test
    void repeatsAreFoldedIntoACount() {
        for (int i = 0; i < 5; i++) {
            log.log(Topic.REFUSAL, () -> "no {}");
        }

        assertThat(linesOfThePeriod()).containsExactly("no {}", "and 4 more refusal lines");
    }

    @Test
    void aFloodOfOneTopicIsRationedAndHidesNoOther() {
        for (int i = 0; i < RateLimitedLog.LINES_PER_PERIOD; i++) {
            String line = "hello " + i;
            log.log(Topic.CONNECTION, () -> line);
        }
        log.log(Topic.CONNECTION, () -> {
            throw new AssertionError("a line that is folded is not even built");
        });
        log.log(Topic.LIMIT, () -> "too slow");

        assertThat(linesOfThePeriod())
                .hasSize(RateLimitedLog.LINES_PER_PERIOD + 2)
                .endsWith("too slow", "and 1 more connection lines");
        log.log(Topic.CONNECTION, () -> "hello again");
        assertThat(linesOfThePeriod()).containsExactly("hello again");
    }

    @Test
    void aWriterThatIsBehindNeverBlocksTheLoop() {
        writerIsFull = true;
        log.log(Topic.MEMBERSHIP, () -> "joined");
        writerIsFull = false;

        assertThat(linesOfThePeriod()).containsExactly("and 1 more membership lines");
    }
}
