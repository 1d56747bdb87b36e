package dev.waystation.it.support;

import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** What several programs have printed, in the order heard, each line as {@code name: text}. */
public final class Log {
    private static final int LINES_SHOWN = 80;

    private final List<String> lines = new ArrayList<>();
    private String hopeless;

    public synchronized void add(String program, String line) {
        lines.add(program + ": " + line);
        notifyAll();
    }

    /** Fails every wait from now on. */
    public synchronized void giveUp(String why) {
        hopeless = why;
        notifyAll();
    }

    /** The place of the next line. */
    public synchronized int end() {
        return lines.size();
    }

    public synchronized List<String> since(int place) {
        return List.copyOf(lines.subList(place, lines.size()));
    }

    /** Returns the rest of the first line from this place on that starts so. */
    public String awaitLine(int place, String start) throws InterruptedException {
        await(place, start, heard -> heard.stream().anyMatch(line -> line.startsWith(start)));
        return since(place).stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow()
                .substring(start.length());
    }

    public synchronized void await(int place, String what, Predicate<List<String>> done) throws InterruptedException {
        long deadline = System.nanoTime() + Patience.DEADLINE.toNanos();
        while (!done.test(since(place))) {
            long left = deadline - System.nanoTime();
            if (left <= 0 || hopeless != null) {
                fail("waited in vain for %s: %s. %s", what, hopeless == null ? "the time ran out" : hopeless, this);
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    @Override
    public synchronized String toString() {
        return "The last lines were:\n" + String.join("\n", since(Math.max(0, lines.size() - LINES_SHOWN)));
    }
}
