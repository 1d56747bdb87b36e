package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.api.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a game make requests at once, although their wording depends on what the router can do and they must not overtake
 * the request for a seat. Until then they wait here, in order. Guarded by the link's monitor.
 */
public final class DeferredRequests {
    /** Throws if the router lacks what the request needs. */
    public interface Wording {
        ClientMessage forRouter(RouterInfo router) throws RouterException;
    }

    private record Held<T>(Promise<T> promise, Wording wording, PendingRequests.Answer<T> answer) {}

    private final ResumableLink link;
    private final Consumer<Request<?>> onDone;
    private final List<Held<?>> held = new ArrayList<>();
    private @Nullable RouterInfo router;
    private @Nullable Reason closeReason;

    public DeferredRequests(ResumableLink link, Consumer<Request<?>> onDone) {
        this.link = link;
        this.onDone = onDone;
    }

    public <T> Request<T> ask(Promise<T> promise, Wording wording, PendingRequests.Answer<T> answer) {
        Held<T> question = new Held<>(promise, wording, answer);
        synchronized (link) {
            if (closeReason != null) {
                promise.fail(closeReason);
            } else if (router != null) {
                send(question, router);
            } else {
                PendingRequests.requireRoom(held.size());
                held.add(question);
            }
        }
        return promise.request();
    }

    public void release(RouterInfo routerInfo) {
        router = routerInfo;
        held.forEach(question -> send(question, routerInfo));
        held.clear();
    }

    public void close(Reason reason) {
        closeReason = reason;
        held.forEach(question -> fail(question.promise(), reason));
        held.clear();
    }

    private <T> void send(Held<T> question, RouterInfo routerInfo) {
        try {
            link.ask(question.promise(), question.wording().forRouter(routerInfo), question.answer());
        } catch (RouterException unsupported) {
            fail(question.promise(), unsupported.reason());
        }
    }

    private void fail(Promise<?> promise, Reason reason) {
        if (promise.fail(reason)) {
            onDone.accept(promise.request());
        }
    }
}
