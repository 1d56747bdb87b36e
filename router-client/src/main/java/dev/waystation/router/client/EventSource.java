package dev.waystation.router.client;

import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.router.client.internal.api.EventQueue;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Something that a game polls. Its events wait in order until {@link #poll} hands them to a listener on the caller's
 * thread, so a game loop needs no locks. The network is served meanwhile, whether or not the game polls.
 *
 * @param <L> the type of listener
 */
public abstract sealed class EventSource<L> implements AutoCloseable permits Session, RouterConnection, SessionBrowser {
    // What waits is bounded as it came, and can inflate to 255 times that. So a poll ends when it is past both of
    // these.
    private static final long INFLATED_BYTES = 4 << 20;
    private static final long INFLATING_NANOS = Duration.ofMillis(20).toNanos();

    final EventQueue<L> events;
    private final AtomicReference<@Nullable Runnable> dispatch = new AtomicReference<>();

    /** Taken by a poll or for the executor's task, and given back by {@link #deliver}. */
    private final AtomicBoolean delivering = new AtomicBoolean();

    private volatile boolean batchEnded;

    EventSource(EventQueue<L> events) {
        this.events = events;
    }

    /** Like {@link #poll(Object, int)}, for all the events that are waiting now. */
    public final int poll(L listener) {
        return poll(listener, Integer.MAX_VALUE);
    }

    /**
     * Hands the listener up to {@code maxEvents} of the events that are waiting now. Never blocks. An exception from the
     * listener ends the batch and reaches the caller; the remaining events wait for the next poll. So they do
     * once the batch has decompressed over 4 MiB and taken over 20 ms.
     *
     * @return how many were handled
     * @throws IllegalStateException inside a listener, while another thread polls, or after {@link #dispatchOn}
     */
    public final int poll(L listener, int maxEvents) {
        if (dispatch.get() != null) {
            throw new IllegalStateException("events go to an executor since dispatchOn, so there is nothing to poll");
        }
        if (!delivering.compareAndSet(false, true)) {
            throw new IllegalStateException("poll is already running, in this listener's caller or on another thread");
        }
        return deliver(listener, maxEvents);
    }

    /** Whether the last event has been handed to a listener, so that a loop can stop polling and miss nothing. */
    public final boolean isOver() {
        return events.isSpent();
    }

    /**
     * Called inside a listener, makes {@link #poll} return after the current event. The rest wait for the next poll, which
     * can give them to the listener of another screen.
     */
    public final void endBatch() {
        batchEnded = true;
    }

    /**
     * Blocks until there is an event to poll.
     *
     * @return false if the time ran out, or at once if the last event has been polled
     */
    public final boolean awaitEvent(Duration timeout) throws InterruptedException {
        return events.awaitEvent(Durations.nanos(timeout));
    }

    /**
     * For programs with no loop: from now on the listener is called on the executor, with one event at a time and in
     * order. An exception from the listener goes to the executor, and later events are still delivered. If the executor
     * rejects a task, this is closed. Called inside {@link #poll}, it also ends that batch.
     *
     * @throws IllegalStateException if it was called before
     */
    public final void dispatchOn(Executor executor, L listener) {
        if (!dispatch.compareAndSet(null, () -> submit(executor, listener))) {
            throw new IllegalStateException("dispatchOn was called before; there can be only one listener");
        }
        endBatch();
        events.onEvent(this::dispatchIfIdle);
        dispatchIfIdle();
    }

    /** Safe from any thread, inside a listener, and more than once. An interrupt ends its wait, and stays set. */
    @Override
    public abstract void close();

    private int deliver(L listener, int maxEvents) {
        try {
            batchEnded = false;
            int batch = events.startPoll(maxEvents);
            long start = events.platform.nanoTime();
            long inflated = 0;
            int handled = 0;
            for (EventQueue.Event<L> event;
                    handled < batch && !batchEnded && (event = events.take()) != null;
                    handled++) {
                inflated += event.inflatedBytes();
                event.deliver(listener);
                if (inflated > INFLATED_BYTES && events.platform.nanoTime() - start > INFLATING_NANOS) {
                    endBatch();
                }
            }
            return handled;
        } finally {
            delivering.set(false);
            dispatchIfIdle();
        }
    }

    /** Keeps one task at a time on the executor, if there is one, while events are waiting. */
    private void dispatchIfIdle() {
        Runnable submit = dispatch.get();
        if (submit != null && events.size() > 0 && delivering.compareAndSet(false, true)) {
            // An executor may block or run the task at once, and neither may happen on the socket's thread.
            events.platform.handOff(submit);
        }
    }

    private void submit(Executor executor, L listener) {
        try {
            executor.execute(() -> deliver(listener, Integer.MAX_VALUE));
        } catch (RejectedExecutionException e) {
            close();
        }
    }
}
