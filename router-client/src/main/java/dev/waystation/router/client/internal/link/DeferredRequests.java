package dev.waystation.router.client.internal.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a game make requests at once, although their wording depends on what the router can do and they must not overtake
 * the request for a seat. Until then they wait here, in order.
 */
public final class DeferredRequests {
    /** Throws if the router lacks what the request needs. */
    public interface Wording {
        ClientMessage forRouter(RouterInfo router) throws RouterException;
    }

    private record Held<T>(Promise<T> promise, Wording wording, PendingRequests.Answer<T> answer) {}

    private final ResumableLink link;
    private final Consumer<Request<?>> onDone;

    @GuardedBy("link")
    private final List<Held<?>> held = new ArrayList<>();

    @GuardedBy("link")
    private @Nullable RouterInfo router;

    @GuardedBy("link")
    private @Nullable Reason closeReason;

    public DeferredRequests(ResumableLink link, Consumer<Request<?>> onDone) {
        this.link = link;
        this.onDone = onDone;
    }

    public <T> Request<T> ask(Promise<T> promise, Wording wording, PendingRequests.Answer<T> answer) {
        Held<T> request = new Held<>(promise, wording, answer);
        synchronized (link) {
            if (closeReason != null) {
                promise.fail(closeReason);
            } else if (router != null) {
                send(request, router);
            } else {
                PendingRequests.requireRoom(held.size());
                held.add(request);
            }
        }
        return promise.request();
    }

    /** As {@link #ask}, for a write to the shared maps. Where there is no room for one it fails, and does not throw. */
    public <T> Request<T> write(
            Promise<T> promise, boolean mayQueue, Wording wording, PendingRequests.Answer<T> answer) {
        synchronized (link) {
            if (closeReason != null || (mayQueue && held.size() < PendingRequests.LIMIT && link.hasRoomForWrite())) {
                return ask(promise, wording, answer);
            }
            promise.fail(
                    Reasons.of(Reason.Kind.QUEUE_FULL, "too many writes are waiting; poll or wait, and try again"));
            return promise.request();
        }
    }

    public void release(RouterInfo routerInfo) {
        synchronized (link) {
            router = routerInfo;
            held.forEach(request -> send(request, routerInfo));
            held.clear();
        }
    }

    public void close(Reason reason) {
        synchronized (link) {
            closeReason = reason;
            held.forEach(request -> fail(request.promise(), reason));
            held.clear();
        }
    }

    private <T> void send(Held<T> request, RouterInfo routerInfo) {
        try {
            link.ask(request.promise(), request.wording().forRouter(routerInfo), request.answer());
        } catch (RouterException unsupported) {
            fail(request.promise(), unsupported.reason());
        }
    }

    private void fail(Promise<?> promise, Reason reason) {
        if (promise.fail(reason)) {
            onDone.accept(promise.request());
        }
    }
}
