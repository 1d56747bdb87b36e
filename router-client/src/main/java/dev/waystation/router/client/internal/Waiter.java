package dev.waystation.router.client.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The only place where a connection's thread blocks. That is always in a selector, so a deadline or a close gets through. */
final class Waiter {
    private final Selector selector;
    private final Conversation conversation;
    private final Executor errands;
    private final Runnable wake;
    private @Nullable SelectionKey socket;

    Waiter(Selector selector, Conversation conversation, Executor errands, Runnable wake) {
        this.selector = selector;
        this.conversation = conversation;
        this.errands = errands;
        this.wake = wake;
    }

    void watch(SelectionKey socket) {
        this.socket = socket;
    }

    /** Waits for the socket to be ready for one of these operations, a wake-up or a deadline. Returns those that are ready. */
    int select(int operations, long limitNanos) throws IOException {
        long nanos = Math.min(limitNanos, conversation.checkDeadlines());
        if (socket != null && socket.isValid()) {
            socket.interestOps(operations);
        }
        selector.selectedKeys().clear();
        boolean ready = !conversation.isFinished() && selector.select(SocketPlatform.selectMillis(nanos)) > 0;
        return ready && socket != null ? socket.readyOps() : 0;
    }

    /**
     * One wait within a step that has no time limit of its own.
     *
     * @throws InterruptedIOException if the conversation is over
     */
    void await(int operations) throws IOException {
        select(operations, Platform.FOREVER);
        if (conversation.isFinished()) {
            throw new InterruptedIOException("the connection was given up");
        }
    }

    /** Has another thread do what cannot be interrupted, or may run the game's code, and awaits the result. */
    <T> T errand(Callable<T> task) throws IOException {
        CompletableFuture<T> result = new CompletableFuture<>();
        errands.execute(() -> {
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
