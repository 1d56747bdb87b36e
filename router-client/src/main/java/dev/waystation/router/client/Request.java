package dev.waystation.router.client;

import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.platform.Platform;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The outcome of something that was asked of a router. It completes whether or not the game polls, so any thread may
 * wait on it, a listener included. It takes no callbacks: a game loop hears of the outcome in {@code poll}. Waiting does
 * not take that event, so on a connection that is never polled the queue fills at last, and requests then time out.
 */
public final class Request<T> implements Future<T> {
    private final Promise<T> promise;

    Request(Promise<T> promise) {
        this.promise = promise;
    }

    /**
     * Blocks until the outcome is known, and returns the result.
     *
     * @throws RouterException if the request was refused, timed out or was cancelled, or the connection closed first
     */
    public T await() throws RouterException, InterruptedException {
        promise.await(Platform.FOREVER);
        Optional<Reason> failure = failure();
        if (failure.isPresent()) {
            throw new RouterException(failure.get());
        }
        return result().get();
    }

    /** The result, once the request has succeeded. Never blocks. */
    public Optional<T> result() {
        return promise.result();
    }

    /** The reason, once the request has failed. Never blocks. */
    public Optional<Reason> failure() {
        return promise.failure();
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
        if (!promise.await(unit.toNanos(timeout))) {
            throw new TimeoutException("still waiting to " + promise);
        }
        return get();
    }

    /** Gives up. Connecting, hosting and joining are broken off; anything else may still take effect at the router. */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return promise.cancel();
    }

    @Override
    public boolean isCancelled() {
        return failure()
                .filter(reason -> reason.kind() == Reason.Kind.CANCELLED)
                .isPresent();
    }

    @Override
    public boolean isDone() {
        return promise.isDone();
    }

    /** What was asked, as in "lock the session". */
    @Override
    public String toString() {
        return promise.toString();
    }
}
