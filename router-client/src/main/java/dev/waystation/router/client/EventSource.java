package dev.waystation.router.client;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Something that a game polls. Its events wait in order until {@link #poll} hands them to a listener on the caller's
 * thread, so a game loop needs no locks. The network is served meanwhile, whether or not the game polls.
 *
 * @param <L> the type of listener
 */
public abstract sealed class EventSource<L> implements AutoCloseable permits Session, RouterConnection, SessionBrowser {
    final Mailbox<L> mailbox;
    private final AtomicBoolean polling = new AtomicBoolean();
    private final AtomicBoolean dispatching = new AtomicBoolean();
    private volatile boolean batchEnded;

    EventSource(Mailbox<L> mailbox) {
        this.mailbox = mailbox;
    }

    /** Like {@link #poll(Object, int)}, for all the events that are waiting now. */
    public final int poll(L listener) {
        return poll(listener, Integer.MAX_VALUE);
    }

    /**
     * Hands the listener up to {@code maxEvents} of the events that are waiting now. Never blocks. An exception from the
     * listener ends the batch and reaches the caller; the remaining events wait for the next poll.
     *
     * @return how many were handled
     * @throws IllegalStateException inside a listener, while another thread polls, or after {@link #dispatchOn}
     */
    public final int poll(L listener, int maxEvents) {
        if (dispatching.get()) {
            throw new IllegalStateException("events go to an executor since dispatchOn, so there is nothing to poll");
        }
        return deliver(listener, maxEvents);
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
        return mailbox.awaitEvent(Durations.nanos(timeout));
    }

    /**
     * For programs with no loop: from now on the listener is called on the executor, with one event at a time and in
     * order. An exception from the listener goes to the executor, and later events are still delivered. If the executor
     * rejects a task, this is closed.
     *
     * @throws IllegalStateException if it was called before
     */
    public final void dispatchOn(Executor executor, L listener) {
        if (!dispatching.compareAndSet(false, true)) {
            throw new IllegalStateException("dispatchOn was called before; there can be only one listener");
        }
        Dispatcher dispatcher = new Dispatcher(executor, listener);
        mailbox.onEvent(dispatcher::schedule);
        dispatcher.schedule();
    }

    /** Safe from any thread, inside a listener, and more than once. */
    @Override
    public abstract void close();

    private int deliver(L listener, int maxEvents) {
        if (!polling.compareAndSet(false, true)) {
            throw new IllegalStateException("poll is already running, in this listener's caller or on another thread");
        }
        try {
            batchEnded = false;
            int batch = Math.min(maxEvents, mailbox.size());
            int handled = 0;
            for (Mailbox.Event<L> event;
                    handled < batch && !batchEnded && (event = mailbox.take()) != null;
                    handled++) {
                event.deliver(listener);
            }
            return handled;
        } finally {
            polling.set(false);
        }
    }

    /** Keeps one task at a time on the executor while events are waiting. */
    private final class Dispatcher {
        private final Executor executor;
        private final L listener;
        private final AtomicBoolean scheduled = new AtomicBoolean();

        Dispatcher(Executor executor, L listener) {
            this.executor = executor;
            this.listener = listener;
        }

        void schedule() {
            if (mailbox.size() > 0 && scheduled.compareAndSet(false, true)) {
                // An executor may block or run the task at once, and neither may happen on the socket's thread.
                mailbox.platform.handOff(this::submit);
            }
        }

        private void submit() {
            try {
                executor.execute(this::drain);
            } catch (RejectedExecutionException e) {
                close();
            }
        }

        private void drain() {
            try {
                deliver(listener, Integer.MAX_VALUE);
            } finally {
                scheduled.set(false);
                schedule();
            }
        }
    }
}
