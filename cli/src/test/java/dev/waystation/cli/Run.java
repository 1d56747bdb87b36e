package dev.waystation.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waystation.cli.terminal.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** The command, running on a thread of this JVM with a keyboard and a screen of its own. */
public final class Run {
    public static final int PATIENCE_SECONDS = 60;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final PrintWriter keyboard;
    private final FutureTask<Integer> status;

    public Run(String... arguments) throws IOException {
        this(Map.of(), arguments);
    }

    public Run(Map<String, String> environment, String... arguments) throws IOException {
        Pipe pipe = Pipe.open();
        keyboard = new PrintWriter(Channels.newWriter(pipe.sink(), UTF_8), true);
        var terminal = new Terminal(
                Channels.newReader(pipe.source(), UTF_8),
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                environment);
        status = new FutureTask<>(() -> Waystation.run(terminal, List.of(arguments)));
        new Thread(status).start();
    }

    public static void eventually(Runnable assertion) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE_SECONDS, SECONDS)
                .untilAsserted(assertion::run);
    }

    public Run type(String... lines) {
        List.of(lines).forEach(keyboard::println);
        return this;
    }

    public Run endInput() {
        keyboard.close();
        return this;
    }

    public Run shows(String text) {
        eventually(() -> assertThat(out() + err()).contains(text));
        return this;
    }

    public Run exitsWith(int expected) throws Exception {
        assertThat(status.get(PATIENCE_SECONDS, SECONDS)).as(this::err).isEqualTo(expected);
        return endInput();
    }

    public String out() {
        return out.toString();
    }

    public String err() {
        return err.toString();
    }
}
