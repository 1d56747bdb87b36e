package dev.waystation.router.client.internal.net;

import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The only place where a connection's thread blocks. That is always in a selector, so a deadline or a close gets through. */
final class SelectorLoop {
    private final Selector selector;
    private final ConnectionHandler handler;
    private final Executor workers;
    private final Runnable wake;
    private @Nullable SelectionKey socket;

    SelectorLoop(Selector selector, ConnectionHandler handler, Executor workers, Runnable wake) {
        this.selector = selector;
        this.handler = handler;
        this.workers = workers;
        this.wake = wake;
    }

    /** Ends a wait when this socket is ready for these operations. */
    SelectionKey register(SocketChannel channel, int operations) throws IOException {
        return channel.register(selector, operations);
    }

    /** Makes this the socket that {@link #select} is about. */
    void watch(SocketChannel channel) throws IOException {
        socket = register(channel, 0);
    }

    /** Waits for the socket to be ready for one of these operations, a wake-up or a deadline. Returns those that are ready. */
    int select(int operations, long limitNanos) throws IOException {
        long nanos = Math.min(limitNanos, handler.checkDeadlines());
        if (socket != null && socket.isValid()) {
            socket.interestOps(operations);
        }
        selector.selectedKeys().clear();
        boolean ready = !handler.isFinished() && selector.select(SocketPlatform.selectMillis(nanos)) > 0;
        return ready && socket != null ? socket.readyOps() : 0;
    }

    /**
     * One wait within a step that has no time limit of its own.
     *
     * @throws InterruptedIOException if the connection is over
     */
    void await(int operations) throws IOException {
        await(operations, Platform.FOREVER);
    }

    void await(int operations, long limitNanos) throws IOException {
        select(operations, limitNanos);
        if (handler.isFinished()) {
            throw new InterruptedIOException("the connection was given up");
        }
    }

    /** Has another thread do what cannot be interrupted, or may run the game's code, and awaits the result. */
    <T> T offload(Callable<T> task) throws IOException {
        CompletableFuture<T> result = new CompletableFuture<>();
        workers.execute(() -> {
            try {
                result.complete(task.call());
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
            wake.run();
        });
        while (!result.isDone()) {
            await(0);
        }
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }
}
