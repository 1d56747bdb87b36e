package dev.waystation.router.client.web.internal.platform;

import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.Search;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** A browser: WebSockets, and one thread that must never wait. */
public final class BrowserPlatform implements Platform {
    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Runnable dial(ConnectionHandler handler) {
        WebSocketDriver driver = new WebSocketDriver(handler);
        driver.wake();
        return driver::wake;
    }

    @Override
    public Runnable search(Search search) {
        EventLoop.soon(() -> {
            search.listener()
                    .onProbeFailed("a browser cannot search the LAN; ask a router by its ws:// or wss:// address");
            search.listener().onSearchEnded();
        });
        return () -> {};
    }

    @Override
    public boolean await(Object monitor, BooleanSupplier condition, long timeoutNanos) {
        boolean holds = condition.getAsBoolean();
        if (!holds && timeoutNanos > 0) {
            throw new UnsupportedOperationException("a browser cannot block; poll in each frame, or use dispatchOn");
        }
        return holds;
    }

    @Override
    public boolean canBlock() {
        return false;
    }

    @Override
    public Runnable after(long nanos, Runnable task) {
        AtomicBoolean done = new AtomicBoolean();
        Runnable once = () -> {
            if (!done.getAndSet(true)) {
                task.run();
            }
        };
        EventLoop.after(nanos, once);
        return () -> EventLoop.soon(once);
    }

    @Override
    public void handOff(Runnable task) {
        EventLoop.soon(task);
    }
}
