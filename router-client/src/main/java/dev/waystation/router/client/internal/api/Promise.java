package dev.waystation.router.client.internal.api;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.internal.platform.Platform;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The side of a {@link Request} that completes it. The first outcome stands. Safe from any thread. */
public final class Promise<T> {
    private final String what;
    private final EventQueue<?> events;
    private final Runnable onCancel;
    private final Request<T> request = ApiAccess.get().request(this);

    @GuardedBy("this")
    private @Nullable T value;

    @GuardedBy("this")
    private @Nullable Reason failure;

    public Promise(String what, EventQueue<?> events) {
        this(what, events, () -> {});
    }

    public Promise(String what, EventQueue<?> events, Runnable onCancel) {
        this.what = what;
        this.events = events;
        this.onCancel = onCancel;
    }

    /** What the game is given. */
    public Request<T> request() {
        return request;
    }

    public synchronized Optional<T> result() {
        return Optional.ofNullable(value);
    }

    public synchronized Optional<Reason> failure() {
        return Optional.ofNullable(failure);
    }

    public synchronized boolean isDone() {
        return value != null || failure != null;
    }

    /** Returns false if it had an outcome already, as {@link #fail} and {@link #cancel} do. */
    public boolean succeed(T result) {
        return complete(result, null);
    }

    public boolean fail(Reason reason) {
        return complete(null, reason);
    }

    public boolean cancel() {
        boolean cancelled = fail(Reasons.cancelled());
        if (cancelled) {
            onCancel.run();
        }
        return cancelled;
    }

    /** Returns false if the time ran out. */
    public boolean await(long nanos) throws InterruptedException {
        return isDone() || events.awaitWithoutPolling(this, this::isDone, nanos);
    }

    /** Waits for a {@code close}, which can throw nothing. An interrupt ends the wait and stays set. */
    public void awaitQuietly() {
        try {
            if (events.platform.canBlock()) {
                await(Platform.FOREVER);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** What was asked, as in "lock the session". */
    @Override
    public String toString() {
        return what;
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
}
