package dev.waystation.it.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waystation.it.support.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Serves the ES module and the files of one folder on loopback, and an empty page at {@code /}. */
final class Site implements AutoCloseable {
    static final Path EXAMPLES = Project.ROOT.resolve("examples/web");

    private static final Path MODULE = Project.ROOT.resolve("router-client-web/target/web/waystation.js");
    private static final Map<String, String> TYPES =
            Map.of("", "text/html", "html", "text/html", "css", "text/css", "js", "text/javascript");

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Site(Path folder) throws IOException {
        if (!Files.exists(MODULE)) {
            throw new IOException(MODULE + " is missing; it is built by mvn package or verify, and not by mvn test");
        }
        server.createContext("/", exchange -> serve(folder, exchange));
        server.start();
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static void serve(Path folder, HttpExchange exchange) throws IOException {
        try (exchange) {
            String name = exchange.getRequestURI().getPath().substring(1);
            Optional<Path> file = Stream.of(MODULE.getParent(), folder)
                    .map(place -> place.resolve(name))
                    .filter(path -> name.matches("\\w+\\.\\w+") && Files.exists(path))
                    .findFirst();
            if (file.isEmpty() && !name.isEmpty()) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.getResponseHeaders().set("Content-Type", TYPES.get(name.substring(name.indexOf('.') + 1)));
            exchange.sendResponseHeaders(200, 0);
            if (file.isPresent()) {
                Files.copy(file.get(), exchange.getResponseBody());
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
