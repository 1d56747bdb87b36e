package dev.waystation.router.client.internal.api;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.router.client.internal.platform.Platform;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The events that wait for the game's next poll. While it is full, its link gives no credit, or stops reading. */
public final class EventQueue<L> {
    /** What an event is taken to cost besides its content. */
    public static final int EVENT_BYTES = 128;

    /**
     * An answer can be stuck behind as much data as a router holds for one client, and a thread that waits for it is not
     * polling. So while one waits, the queue takes this much more.
     */
    private static final long WAITING_BYTES = 96L << 20;

    public interface Event<L> {
        void deliver(L listener);

        default int bytes() {
            return EVENT_BYTES;
        }
    }

    private record Sized<L>(Event<L> event, int bytes) implements Event<L> {
        @Override
        public void deliver(L listener) {
            event.deliver(listener);
        }
    }

    public final Platform platform;
    private final long limitBytes;

    @GuardedBy("this")
    private final Queue<Event<L>> events = new ArrayDeque<>();

    @GuardedBy("this")
    private long bytes;

    @GuardedBy("this")
    private int waiters;

    @GuardedBy("this")
    private boolean sealed;

    private volatile Runnable onRoom = () -> {};
    private volatile Runnable onEvent = () -> {};

    public EventQueue(Platform platform, long limitBytes) {
        this.platform = platform;
        this.limitBytes = limitBytes;
    }

    /** The most credit that its link gives at a time. */
    public int window() {
        return (int) Math.min(limitBytes, LinkState.MAX_WINDOW);
    }

    /** The credit that its link can give now. */
    public synchronized int room() {
        return (int) Math.max(0, Math.min(window(), limitBytes - Math.max(0, bytesCounted())));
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
            bytes += event.bytes();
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
            int before = room();
            bytes -= event == null ? 0 : event.bytes();
            int after = room();
            int step = LinkState.creditStep(window());
            freed = after > before && (before == 0 || after / step > before / step);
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
        return bytesCounted() >= limitBytes;
    }

    @GuardedBy("this")
    private long bytesCounted() {
        return bytes - (waiters > 0 ? WAITING_BYTES : 0);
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
        waiters += change;
    }
}
