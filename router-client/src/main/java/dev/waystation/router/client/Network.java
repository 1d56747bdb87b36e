package dev.waystation.router.client;

import dev.waystation.router.client.internal.Platform;

/** The sockets and the clock that a client runs on. These are the real ones, unless the test kit supplies others. */
public sealed interface Network permits Platform {
    /** Monotonic time in nanoseconds. A game that reads its timeouts here can be tested in virtual time. */
    long nanoTime();
}
