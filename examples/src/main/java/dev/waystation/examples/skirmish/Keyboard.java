package dev.waystation.examples.skirmish;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads standard input on a thread of its own, so that the game goes on while the player types. */
final class Keyboard {
    private static final int MAX_LINES_AHEAD = 16;

    private final BufferedReader in = new BufferedReader(
            new InputStreamReader(System.in, Charset.forName(System.getProperty("native.encoding"))));
    private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(MAX_LINES_AHEAD);

    /** Blocks for an answer, before {@link #listen}. It is empty at the end of the input. */
    String ask(String question) throws IOException {
        System.out.print(question);
        System.out.flush();
        String answer = in.readLine();
        return answer == null ? "" : answer.strip();
    }

    /** From now on lines go to {@link #next}. The end of the input counts as {@code quit}. */
    void listen() {
        Thread thread = new Thread(this::readAll, "keyboard");
        thread.setDaemon(true);
        thread.start();
    }

    @Nullable
    String next(Duration timeout) throws InterruptedException {
        return lines.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void readAll() {
        try {
            for (String line; (line = readLine()) != null; ) {
                lines.put(line);
            }
            lines.put("quit");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private @Nullable String readLine() {
        try {
            return in.readLine();
        } catch (IOException terminalGone) {
            return null;
        }
    }
}
