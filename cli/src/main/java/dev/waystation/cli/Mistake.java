package dev.waystation.cli;

import java.io.IOException;

/** Arguments that are well formed, but cannot work. */
final class Mistake extends RuntimeException {
    @FunctionalInterface
    interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    Mistake(String message) {
        super(message);
    }

    /** Runs a step that hands the user's values to a library, whose refusal then is the user's mistake and not a bug. */
    static <T> T ifRefused(Step<T> step) throws IOException, InterruptedException {
        try {
            return step.run();
        } catch (IllegalArgumentException e) {
            throw (Mistake) new Mistake(String.valueOf(e.getMessage())).initCause(e);
        }
    }
}
