package dev.waystation.router.testkit;

import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.port.Slab;

/** What an operator or a machine can do to a router, and the kit does not offer to games. */
public final class RouterFaults {
    private RouterFaults() {}

    public static void changeLimits(TestRouter router, Limits limits) {
        router.changeLimits(limits);
    }

    /** Until {@link #restoreMemory}, the router gets no memory that it does not have yet. */
    public static void exhaustMemory(TestRouter router, Runnable onFailure) {
        router.memory = size -> {
            onFailure.run();
            throw new OutOfMemoryError("Direct buffer memory");
        };
    }

    public static void restoreMemory(TestRouter router) {
        router.memory = Slab.Source.HEAP;
    }
}
