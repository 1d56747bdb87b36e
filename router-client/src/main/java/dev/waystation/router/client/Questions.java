package dev.waystation.router.client;

import dev.waystation.protocol.internal.message.ClientMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a game make requests at once, although their wording depends on what the router can do and they must not overtake
 * the request for a seat. Until then they wait here, in order. Guarded by the link's monitor.
 */
final class Questions {
    /** Throws if the router lacks what the request needs. */
    interface Wording {
        ClientMessage forRouter(Greeting router) throws RouterException;
    }

    private record Held<T>(Request<T> request, Wording wording, PendingRequests.Answer<T> answer) {}

    private final Link link;
    private final Consumer<Request<?>> onDone;
    private final List<Held<?>> held = new ArrayList<>();
    private @Nullable Greeting router;
    private @Nullable Reason closeReason;

    Questions(Link link, Consumer<Request<?>> onDone) {
        this.link = link;
        this.onDone = onDone;
    }

    <T> Request<T> ask(Request<T> request, Wording wording, PendingRequests.Answer<T> answer) {
        Held<T> question = new Held<>(request, wording, answer);
        synchronized (link) {
            if (closeReason != null) {
                request.fail(closeReason);
            } else if (router != null) {
                send(question, router);
            } else {
                PendingRequests.requireRoom(held.size());
                held.add(question);
            }
        }
        return request;
    }

    void release(Greeting greeting) {
        router = greeting;
        held.forEach(question -> send(question, greeting));
        held.clear();
    }

    void close(Reason reason) {
        closeReason = reason;
        held.forEach(question -> fail(question.request(), reason));
        held.clear();
    }

    private <T> void send(Held<T> question, Greeting greeting) {
        try {
            link.ask(question.request(), question.wording().forRouter(greeting), question.answer());
        } catch (RouterException unsupported) {
            fail(question.request(), unsupported.reason());
        }
    }

    private void fail(Request<?> request, Reason reason) {
        if (request.fail(reason)) {
            onDone.accept(request);
        }
    }
}
