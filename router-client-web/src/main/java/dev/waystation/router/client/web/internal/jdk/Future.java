package dev.waystation.router.client.web.internal.jdk;

/** Without {@code get}, which blocks. */
public interface Future<T> {
    boolean cancel(boolean mayInterruptIfRunning);

    boolean isCancelled();

    boolean isDone();
}
