package dev.waystation.router.client.web.internal.jdk;

/** What a game's executor may throw. */
public class RejectedExecutionException extends RuntimeException {
    public RejectedExecutionException() {}

    public RejectedExecutionException(String message) {
        super(message);
    }
}
