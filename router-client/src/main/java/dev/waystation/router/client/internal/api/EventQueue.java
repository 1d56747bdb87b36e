package dev.waystation.router.client.internal.api;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.client.internal.platform.Platform;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The events that wait for the game's next poll. While it is full, its link gives no credit, or stops reading. */
public final class EventQueue<L> {
    /** What an event is taken to cost besides its content. */
    public static final int EVENT_BYTES = 128;

    public interface Event<L> {
        void deliver(L listener);

        default int bytes() {
            return EVENT_BYTES;
        }

        /** The size of the frame that brought it, or a low guess. */
        default int wireBytes() {
            return bytes() / 4;
        }

        /** How many bytes delivering it decompresses. */
        default int inflatedBytes() {
            return 0;
        }
    }

    private record Sized<L>(Event<L> event, int bytes) implements Event<L> {
        @Override
        public void deliver(L listener) {
            event.deliver(listener);
        }
    }

    public final Platform platform;

    @GuardedBy("this")
    private final Queue<Event<L>> events = new ArrayDeque<>();

    @GuardedBy("this")
    private final ReceiveWindow window;

    @GuardedBy("this")
    private boolean sealed;

    private volatile Runnable onRoom = () -> {};
    private volatile Runnable onEvent = () -> {};

    public EventQueue(Platform platform, long limitBytes, long waitingBytes) {
        this.platform = platform;
        this.window = new ReceiveWindow(limitBytes, waitingBytes);
    }

    /** The most credit that its link gives at a time. */
    public synchronized int maxCredit() {
        return window.max();
    }

    /** The window by which its link decides when new credit is worth a pulse. */
    public synchronized int steppedCredit() {
        return window.stepped();
    }

    /** The credit that its link can give now. */
    public synchronized int room() {
        return window.room();
    }

    /** All the credit that polling has ever earned while there was no {@link #room}. */
    public synchronized long earnedCredit() {
        return window.earned();
    }

    /** Starts a poll that takes at most this many events, and returns how many it is to take. */
    public int startPoll(int cap) {
        int batch;
        boolean freed;
        synchronized (this) {
            batch = Math.min(cap, events.size());
            freed = window.onPoll(cap);
        }
        if (freed) {
            onRoom.run();
        }
        return batch;
    }

    /** Sets what to run when there is room again, or a good deal more of it. */
    public void onRoom(Runnable action) {
        onRoom = action;
    }

    /** Sets what to run when an empty queue gets an event. */
    public void onEvent(Runnable action) {
        onEvent = action;
    }

    public void post(Event<L> event) {
        add(event, false);
    }

    public void post(int contentBytes, Event<L> event) {
        add(new Sized<>(event, EVENT_BYTES + contentBytes), false);
    }

    /** Posts the event after which there are no others. */
    public void postLast(Event<L> event) {
        add(event, true);
    }

    private void add(Event<L> event, boolean last) {
        synchronized (this) {
            if (sealed) {
                return;
            }
            sealed = last;
            events.add(event);
            window.onPosted(event);
            if (events.size() > 1) {
                return;
            }
            notifyAll();
        }
        onEvent.run();
    }

    @Nullable
    public Event<L> take() {
        Event<L> event;
        boolean freed;
        synchronized (this) {
            event = events.poll();
            freed = event != null && window.onPolled(event);
        }
        if (freed) {
            onRoom.run();
        }
        return event;
    }

    public synchronized int size() {
        return events.size();
    }

    /** Whether the last event has been taken. */
    public synchronized boolean isSpent() {
        return sealed && events.isEmpty();
    }

    public synchronized boolean isFull() {
        return window.isFull();
    }

    public boolean awaitEvent(long nanos) throws InterruptedException {
        platform.await(this, this::hasNews, nanos);
        return size() > 0;
    }

    /** Waits for something that only reading further can bring about. */
    boolean awaitWithoutPolling(Object monitor, BooleanSupplier condition, long nanos) throws InterruptedException {
        countWaiters(1);
        try {
            onRoom.run();
            return platform.await(monitor, condition, nanos);
        } finally {
            countWaiters(-1);
        }
    }

    private synchronized boolean hasNews() {
        return sealed || !events.isEmpty();
    }

    private synchronized void countWaiters(int change) {
        window.countWaiters(change);
    }
}
