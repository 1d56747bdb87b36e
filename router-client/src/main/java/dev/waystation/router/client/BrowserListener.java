package dev.waystation.router.client;

import java.util.List;

/** The events of a {@link SessionBrowser}. They arrive inside {@link EventSource#poll}. */
@FunctionalInterface
public interface BrowserListener {
    /** One more router has answered or failed. Each router has one row, however many ways lead to it. */
    void onRouter(RouterRow row);

    /** One interface or address could not be probed, or there were too many routers. The search goes on. */
    default void onProblem(String problem) {}

    /** The last event, with every row in the order that it was found. */
    default void onFinished(List<RouterRow> rows) {}
}
