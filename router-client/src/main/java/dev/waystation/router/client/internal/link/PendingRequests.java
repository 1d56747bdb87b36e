package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.platform.Platform;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Matches answers to requests, and fails those that wait too long. Guarded by its link. */
public final class PendingRequests {
    public static final int LIMIT = 1024;

    /** Writes to the shared maps come in far greater numbers, and are kept apart. They have no deadline, since one that is held back still takes effect. */
    private static final int WRITE_LIMIT = 65_536;

    /** Acts on the answer to a request, and returns the request's result; or null, having asked again for the rest. */
    public interface Answer<T> {
        @Nullable
        T read(RouterMessage answer) throws PayloadException;
    }

    private record Pending<T>(Promise<T> promise, Answer<T> answer, long deadline) {
        Pending<T> until(long later) {
            return new Pending<>(promise, answer, later);
        }

        boolean complete(RouterMessage message) throws PayloadException {
            if (message instanceof RouterMessage.Failure failure) {
                return promise.fail(Reasons.of(failure));
            }
            T result = answer.read(message);
            return result != null && promise.succeed(result);
        }
    }

    private final Map<Integer, Pending<?>> byId = new LinkedHashMap<>();
    private final Map<Integer, Pending<?>> writes = new LinkedHashMap<>();
    private final long timeoutNanos;
    private final Consumer<Request<?>> onDone;
    private int lastId;

    /** While an answer is read, its request may ask again, and the new question takes the place of the old. */
    private boolean answering;

    PendingRequests(long timeoutNanos, Consumer<Request<?>> onDone) {
        this.timeoutNanos = timeoutNanos;
        this.onDone = onDone;
    }

    public static <A extends RouterMessage> A expect(Class<A> type, RouterMessage answer) throws PayloadException {
        if (!type.isInstance(answer)) {
            throw new PayloadException("expected " + type.getSimpleName() + ", got "
                    + answer.getClass().getSimpleName());
        }
        return type.cast(answer);
    }

    static void requireRoom(int unanswered) {
        if (unanswered >= LIMIT) {
            throw new IllegalStateException(LIMIT + " requests are unanswered; poll or wait before making more");
        }
    }

    /** Returns the id to send the request with, which is positive. */
    <T> int add(Promise<T> promise, Answer<T> answer, boolean write, long now) {
        if (!write) {
            requireRoom(byId.size() - (answering ? 1 : 0));
        }
        lastId = lastId % Integer.MAX_VALUE + 1;
        (write ? writes : byId).put(lastId, new Pending<>(promise, answer, now + timeoutNanos));
        return lastId;
    }

    boolean hasRoomForWrite() {
        return writes.size() < WRITE_LIMIT;
    }

    boolean isPending(int id) {
        return byId.containsKey(id) || writes.containsKey(id);
    }

    /** An answer that nothing waits for is ignored: a router may send OK at any time. */
    void answer(int id, RouterMessage message) throws PayloadException {
        Pending<?> pending = byId.getOrDefault(id, writes.get(id));
        answering = true;
        try {
            if (pending != null && pending.complete(message)) {
                onDone.accept(pending.promise().request());
            }
        } finally {
            answering = false;
        }
        byId.remove(id);
        writes.remove(id);
    }

    /**
     * Fails what is overdue, and returns the nanoseconds until the next deadline. An overdue request keeps its place,
     * since a late answer still tells what the router did.
     */
    long expire(long now) {
        for (Pending<?> pending : byId.values()) {
            if (pending.deadline() - now > 0) {
                return pending.deadline() - now;
            }
            if (!pending.promise().isDone()) {
                String waited = Durations.describe(timeoutNanos);
                fail(pending, Reasons.of(Reason.Kind.TIMED_OUT, "the router did not answer within " + waited));
            }
        }
        return Platform.FOREVER;
    }

    /** Gives each its full time again, since the router could not answer while the link was down. */
    void restartDeadlines(long now) {
        byId.replaceAll((id, pending) -> pending.until(now + timeoutNanos));
    }

    void failAll(Reason reason) {
        for (Map<Integer, Pending<?>> unanswered : List.of(byId, writes)) {
            unanswered.values().forEach(pending -> fail(pending, reason));
            unanswered.clear();
        }
    }

    private void fail(Pending<?> pending, Reason reason) {
        if (pending.promise().fail(reason)) {
            onDone.accept(pending.promise().request());
        }
    }
}
