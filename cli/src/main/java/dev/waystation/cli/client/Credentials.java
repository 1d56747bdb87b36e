package dev.waystation.cli.client;

import dev.waystation.cli.config.Secret;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a client needs for a router that is private, or whose certificate no public authority signed. */
public final class Credentials {
    private static final String KEY_VARIABLE = "WAYSTATION_ACCESS_KEY";

    @Secret
    @Option(
            names = "--access-key",
            order = 24,
            paramLabel = "KEY",
            description = "Of a private router. Other users can see arguments, so prefer " + KEY_VARIABLE + ".")
    @Nullable
    String accessKey;

    @Option(
            names = "--tls-ca",
            order = 25,
            paramLabel = "FILE",
            description = "Trust the authorities in this PEM file, in place of the system's.")
    @Nullable
    Path authorities;

    /** Throws {@link IllegalArgumentException} for a value that cannot work. */
    public Multiplayer.Builder<byte[]> game(String build, Terminal terminal) throws IOException {
        Multiplayer.Builder<byte[]> game = Multiplayer.game(build);
        String key = accessKey != null ? accessKey : terminal.environment().getOrDefault(KEY_VARIABLE, "");
        game = key.isEmpty() ? game : game.accessKey(key);
        return authorities == null ? game : game.network(Network.trusting(authorities));
    }

    /** The reason, and the option that helps, if one does. */
    public static String explain(Reason reason) {
        return reason.message()
                + switch (reason.kind()) {
                    // No key helps an address that is banned, or an account that is refused.
                    case ACCESS_DENIED ->
                        reason.message().contains("token")
                                ? " (see --token)"
                                : reason.message().matches("(?s).*(your address|account).*")
                                        ? ""
                                        : " (see --access-key)";
                    case UNTRUSTED -> " (see --tls-ca)";
                    default -> "";
                };
    }

    public static <T> T await(Request<T> request) throws IOException, InterruptedException {
        try {
            return request.await();
        } catch (RouterException e) {
            throw new IOException(explain(e.reason()), e);
        }
    }
}
