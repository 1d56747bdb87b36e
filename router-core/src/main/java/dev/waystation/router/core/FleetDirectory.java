package dev.waystation.router.core;

import dev.waystation.router.core.internal.port.Directory;

/**
 * One router's link to the directory that its fleet shares. Get one from {@code waystation-router-fleet}, give it to one
 * start of one router, and close it after that router.
 *
 * <p>Safe from any thread. A store that is down or hangs fails no call: the router serves its own sessions, and the
 * directory catches up later.
 */
public sealed interface FleetDirectory extends AutoCloseable permits Directory {
    /**
     * How many routers had room for a new session about a second ago, this one included. It is 0 until the router has started
     * and reached the store, and while the store is away. Never blocks.
     */
    int countRoutersWithRoom();

    /**
     * Takes the router's sessions out of the directory, unless it has saved them for a successor. Blocks until the store
     * knows, for two seconds at most. Calling it again does nothing.
     */
    @Override
    void close();
}
