package dev.waystation.router.admin;

import dev.waystation.router.admin.internal.http.HttpServer;

/**
 * An open admin port: health, Prometheus metrics, the status page and an operator's actions, over plain HTTP. It runs on one
 * daemon thread of its own, and is safe from any thread.
 *
 * <pre>{@code
 * try (Router router = Router.onLan().start();
 *         AdminServer admin = AdminConfig.onLoopback(47801).start(router)) {
 *     System.out.println("The status page is at " + admin.url());
 *     router.awaitStop();
 * }
 * }</pre>
 */
public final class AdminServer implements AutoCloseable {
    private final HttpServer server;

    AdminServer(HttpServer server) {
        this.server = server;
    }

    /** The port in use. It changes if a draining router makes way for its successor. */
    public int port() {
        return server.port();
    }

    /** Where a browser on this machine finds the status page, such as {@code http://127.0.0.1:47801}. */
    public String url() {
        return server.url();
    }

    /** Closes the port and its connections, and waits a second at most for that. The router runs on. */
    @Override
    public void close() {
        server.close();
    }
}
