package dev.waystation.router.client;

import dev.waystation.router.client.internal.Platform;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of something that was asked of a router. It completes whether or not the game polls, so any thread may
 * wait on it, a listener included. It takes no callbacks: a game loop hears of the outcome in {@code poll}. Waiting does
 * not take that event, so on a connection that is never polled the queue fills at last, and requests then time out.
 */
public final class Request<T> implements Future<T> {
    private final String what;
    private final Mailbox<?> mailbox;
    private final Runnable onCancel;
    private @Nullable T value;
    private @Nullable Reason failure;

    Request(String what, Mailbox<?> mailbox) {
        this(what, mailbox, () -> {});
    }

    Request(String what, Mailbox<?> mailbox, Runnable onCancel) {
        this.what = what;
        this.mailbox = mailbox;
        this.onCancel = onCancel;
    }

    /**
     * Blocks until the outcome is known, and returns the result.
     *
     * @throws RouterException if the request was refused, timed out or was cancelled, or the connection closed first
     */
    public T await() throws RouterException, InterruptedException {
        waitUpTo(Platform.FOREVER);
        synchronized (this) {
            if (failure != null) {
                throw new RouterException(failure);
            }
            return Objects.requireNonNull(value);
        }
    }

    /** The result, once the request has succeeded. Never blocks. */
    public synchronized Optional<T> result() {
        return Optional.ofNullable(value);
    }

    /** The reason, once the request has failed. Never blocks. */
    public synchronized Optional<Reason> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public T get() throws ExecutionException, InterruptedException {
        try {
            return await();
        } catch (RouterException e) {
            if (isCancelled()) {
                throw (CancellationException) new CancellationException(e.getMessage()).initCause(e);
            }
            throw new ExecutionException(e);
        }
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws ExecutionException, InterruptedException, TimeoutException {
        if (!waitUpTo(unit.toNanos(timeout))) {
            throw new TimeoutException("still waiting to " + what);
        }
        return get();
    }

    /** Gives up. Connecting, hosting and joining are broken off; anything else may still take effect at the router. */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = fail(Reason.cancelled());
        if (cancelled) {
            onCancel.run();
        }
        return cancelled;
    }

    @Override
    public synchronized boolean isCancelled() {
        return failure != null && failure.kind() == Reason.Kind.CANCELLED;
    }

    @Override
    public synchronized boolean isDone() {
        return value != null || failure != null;
    }

    /** What was asked, as in "lock the session". */
    @Override
    public String toString() {
        return what;
    }

    /** Waits for a {@code close}, which can throw nothing. An interrupt ends the wait and stays set. */
    void awaitQuietly() {
        try {
            waitUpTo(Platform.FOREVER);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    boolean succeed(T result) {
        return complete(result, null);
    }

    boolean fail(Reason reason) {
        return complete(null, reason);
    }

    private synchronized boolean complete(@Nullable T result, @Nullable Reason reason) {
        if (isDone()) {
            return false;
        }
        value = result;
        failure = reason;
        notifyAll();
        return true;
    }

    private boolean waitUpTo(long nanos) throws InterruptedException {
        return isDone() || mailbox.awaitWithoutPolling(this, this::isDone, nanos);
    }
}
