package dev.waystation.cli.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waystation.cli.Run;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

@SuppressWarnings("try") // A log only has to be open.
class LogTest {
    private static final Logger OURS = LoggerFactory.getLogger(LogTest.class);
    private static final String HOSTILE = "Zoë {0} '{}'\nINFO \u001b[2J\"";

    private final StringWriter text = new StringWriter();

    @Test
    void textKeepsAnEventOnOneLineAndIndentsItsTrace() {
        try (Log log = open(text, "-v")) {
            OURS.debug("{} said hello", HOSTILE);
            OURS.error("failed", new IllegalStateException("one\nINFO two"));
        }
        assertThat(text.toString().lines().filter(line -> !line.startsWith("    ")))
                .map(line -> line.replaceFirst("^[-0-9]{10}T[:.0-9]{12}Z ", ""))
                .containsExactly("DEBUG Zoë {0} '{}'\\nINFO \\u001b[2J\" said hello", "ERROR failed");
        assertThat(text.toString()).contains("    INFO two");
    }

    @Test
    void jsonKeepsTheTextExactly() throws Exception {
        try (Log log = open(text, "--log-format=json")) {
            OURS.warn(HOSTILE, new IllegalStateException("why"));
        }
        JsonNode event = new ObjectMapper().readTree(text.toString());
        assertThat(text.toString()).hasLineCount(1).doesNotContain("\u001b");
        assertThat(event.get("level").asText()).isEqualTo("WARN");
        assertThat(event.get("message").asText()).isEqualTo(HOSTILE);
        assertThat(event.get("exception").asText()).startsWith("java.lang.IllegalStateException: why");
    }

    @Test
    void librariesSayOnlyWhatIsWrong() {
        try (Log log = open(text, "-v")) {
            LoggerFactory.getLogger("io.netty.A").info("chatter");
            LoggerFactory.getLogger("io.netty.A").warn("trouble");
            LoggerFactory.getLogger("com.zaxxer.hikari.A").warn("false advice");
        }
        assertThat(text.toString()).contains("WARN trouble").hasLineCount(1);
    }

    @Test
    @Timeout(value = Run.PATIENCE_SECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aReaderThatStallsHoldsNobodyUpAndIsToldWhatItMissed() {
        Semaphore reader = new Semaphore(0);
        StringWriter stalled = new StringWriter() {
            @Override
            public void flush() {
                reader.acquireUninterruptibly();
            }
        };
        try (Log log = open(stalled)) {
            OURS.info("first");
            Run.eventually(() -> assertThat(reader.hasQueuedThreads()).isTrue());
            for (int line = 0; line < QueueHandler.MAX_WAITING_LINES + 10; line++) {
                OURS.info("more");
            }
            reader.release(Integer.MAX_VALUE);
            Run.eventually(() -> assertThat(stalled.toString()).contains("WARN 10 lines were lost"));
        }
    }

    private static Log open(StringWriter out, String... flags) {
        return Log.open(new PrintWriter(out, true), CommandLine.populateCommand(new LogOptions(), flags));
    }
}
