package dev.waystation.router.client.web.internal.esm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/** A script's functions for one kind of event. */
final class Listeners {
    @JSFunctor
    interface Unsubscribe extends JSObject {
        void run();
    }

    /** Has an identity of its own, so that a function that was added twice is removed once. */
    private static final class Subscription {
        final JSObject listener;

        Subscription(JSObject listener) {
            this.listener = listener;
        }
    }

    private final List<Subscription> subscriptions = new ArrayList<>();

    Unsubscribe add(JSObject listener) {
        Subscription subscription = new Subscription(Js.require("the listener", "function", listener));
        subscriptions.add(subscription);
        return () -> subscriptions.remove(subscription);
    }

    boolean isEmpty() {
        return subscriptions.isEmpty();
    }

    void tell(@Nullable Object... values) {
        for (Subscription subscription : List.copyOf(subscriptions)) {
            Js.call(subscription.listener, Js.array(Arrays.asList(values)));
        }
    }
}
