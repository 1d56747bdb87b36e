package dev.waystation.router.admin;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.waystation.router.admin.internal.http.HttpServer;
import dev.waystation.router.admin.internal.http.Routes;
import dev.waystation.router.admin.internal.monitoring.Monitored;
import dev.waystation.router.admin.internal.monitoring.Monitoring;
import dev.waystation.router.admin.internal.router.MonitoredRouter;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings of an admin port. Immutable: each method that sets something returns a changed copy. */
@CheckReturnValue
public final class AdminConfig {
    private static final Duration DRAIN_CHECK_INTERVAL = Duration.ofMillis(200);

    private final @Nullable InetAddress host;
    private final int port;
    private final @Nullable String token;

    private AdminConfig(@Nullable InetAddress host, int port, @Nullable String token) {
        this.host = host;
        this.port = port;
        this.token = token;
    }

    /**
     * A port that only this machine reaches, and that has no actions until it is given a {@linkplain #token token}.
     *
     * @param port 0 for any free one
     * @throws IllegalArgumentException if that is no port
     */
    public static AdminConfig onLoopback(int port) {
        if (port < 0 || port > 0xFFFF) {
            throw new IllegalArgumentException("the admin port is " + port + "; use 1 to 65535, or 0 for any free one");
        }
        return new AdminConfig(InetAddress.getLoopbackAddress(), port, null);
    }

    /** Listens on this address instead, or with null on every address. Any but loopback needs a {@linkplain #token token}. */
    public AdminConfig host(@Nullable InetAddress address) {
        return new AdminConfig(address, port, token);
    }

    /**
     * Turns the actions on, and has them, the reports and the metrics ask for {@code Authorization: Bearer TOKEN}.
     *
     * @throws IllegalArgumentException unless it has 16 to 256 ASCII characters and no space
     */
    public AdminConfig token(String secret) {
        // It is long enough that guessing needs no throttle, which would let a stranger lock the operator out.
        if (!secret.matches("[!-~]{16,256}")) {
            throw new IllegalArgumentException(
                    "use 16 to 256 ASCII characters without spaces, as from `openssl rand -hex 16`");
        }
        return new AdminConfig(host, port, secret);
    }

    /** Where a program on this machine reaches the port, such as {@code http://127.0.0.1:47801}. */
    public String url() {
        return HttpServer.urlOf(host, port);
    }

    /**
     * Opens the port for a router. If the operator drains that router, it is closed when the drain has run its course.
     *
     * @throws IOException if the port cannot be had
     * @throws IllegalArgumentException if other machines could reach the port, and it has no token
     */
    public AdminServer start(Router router) throws IOException {
        ManagedRouter managed = ManagedRouter.of(router);
        HttpServer server = listen(managed);
        server.repeat(
                () -> {
                    if (managed.isDrained()) {
                        router.close();
                    }
                },
                DRAIN_CHECK_INTERVAL);
        return new AdminServer(server);
    }

    /**
     * As {@link #start(Router)}, but the caller closes the router once it {@linkplain ManagedRouter#isDrained is drained}.
     *
     * @throws IOException if the port cannot be had
     */
    public AdminServer start(ManagedRouter router) throws IOException {
        return new AdminServer(listen(router));
    }

    /**
     * Opens the port for something other than a router: its health, its metrics and its own pages.
     *
     * @throws IOException if the port cannot be had
     * @throws IllegalArgumentException if other machines could reach the port, and it has no token
     */
    public AdminServer start(MonitoredService service) throws IOException {
        Routes routes = routes();
        HttpServer server = new HttpServer(host, routes);
        open(server, routes, new ServiceAdapter(service));
        return new AdminServer(server);
    }

    private HttpServer listen(ManagedRouter managed) throws IOException {
        Routes routes = routes();
        HttpServer server = new HttpServer(host, routes);
        var router = new MonitoredRouter(managed.router, managed.drain, managed.bans, server, token != null);
        open(server, routes, router);
        router.startProbing();
        return server;
    }

    private Routes routes() {
        if (token == null && (host == null || !host.isLoopbackAddress())) {
            throw new IllegalArgumentException("the admin port is not on loopback, so anyone could read the players'"
                    + " names and addresses; give it a token");
        }
        return new Routes(token);
    }

    private void open(HttpServer server, Routes routes, Monitored part) throws IOException {
        try {
            Monitoring.addRoutes(routes, part);
            server.listen(port);
        } catch (IOException e) {
            server.close();
            throw new IOException("cannot open the admin port " + port + " (" + e.getMessage() + ")", e);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }
}
