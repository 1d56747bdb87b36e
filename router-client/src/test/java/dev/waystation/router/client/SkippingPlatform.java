package dev.waystation.router.client;

import dev.waystation.router.client.internal.net.SocketPlatform;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.Search;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Real sockets, with a clock that a test can move on and discovery replies that it gives by hand. */
final class SkippingPlatform implements Platform {
    final AtomicInteger wakes = new AtomicInteger();
    Search.Listener discovery;

    private final AtomicLong skipped = new AtomicLong();
    private final List<Runnable> drivers = new CopyOnWriteArrayList<>();

    void skip(Duration time) {
        skipped.addAndGet(time.toNanos());
        drivers.forEach(Runnable::run);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() + skipped.get();
    }

    @Override
    public Runnable dial(ConnectionHandler handler) {
        Runnable wake = SocketPlatform.INSTANCE.dial(handler);
        drivers.add(wake);
        return () -> {
            wakes.incrementAndGet();
            wake.run();
        };
    }

    @Override
    public Runnable search(Search search) {
        discovery = search.listener();
        return () -> {};
    }

    @Override
    public boolean await(Object monitor, BooleanSupplier condition, long nanos) throws InterruptedException {
        return SocketPlatform.INSTANCE.await(monitor, condition, nanos);
    }

    @Override
    public Runnable after(long nanos, Runnable task) {
        return SocketPlatform.INSTANCE.after(nanos, task);
    }

    @Override
    public void handOff(Runnable task) {
        SocketPlatform.INSTANCE.handOff(task);
    }
}
