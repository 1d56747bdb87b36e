package dev.waystation.cli.terminal;

import java.io.IOException;

/** Arguments that are well formed, but cannot work. */
public final class UsageException extends RuntimeException {
    @FunctionalInterface
    public interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    public UsageException(String message) {
        super(message);
    }

    /** Runs a step that hands the user's values to a library, whose refusal then is the user's mistake and not a bug. */
    public static <T> T ifRefused(Step<T> step) throws IOException, InterruptedException {
        try {
            return step.run();
        } catch (IllegalArgumentException e) {
            throw (UsageException) new UsageException(String.valueOf(e.getMessage())).initCause(e);
        }
    }
}
