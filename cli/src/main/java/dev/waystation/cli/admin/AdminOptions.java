package dev.waystation.cli.admin;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.config.Secret;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.admin.AdminConfig;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** Where the admin port is: for {@code serve}, and for the commands that ask it. */
public final class AdminOptions {
    @Option(
            names = "--admin-port",
            order = 70,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The HTTP port for health, metrics, the status page and actions. Without it there is none.")
    @Nullable
    public Integer port;

    @Option(
            names = "--admin-host",
            order = 71,
            paramLabel = "ADDRESS",
            converter = Converters.LocalAddress.class,
            description = "Its IP address. Default: loopback, or with a token the router's own.")
    @Nullable
    public InetAddress host;

    @Secret
    @Option(
            names = "--admin-token",
            order = 72,
            paramLabel = "TOKEN",
            converter = Token.class,
            description = "Its password, which actions need. Other users can see a flag, so prefer the variable.")
    @Nullable
    String token;

    public void check() {
        if (token == null && host != null && !host.isLoopbackAddress()) {
            throw new UsageException(
                    "admin-host is not loopback, so anyone could read the players' names and addresses;"
                            + " set admin-token too");
        }
    }

    /**
     * Empty if there is no admin port.
     *
     * @param routerHost null for every address
     */
    public Optional<AdminConfig> config(@Nullable InetAddress routerHost) {
        if (port == null) {
            return Optional.empty();
        }
        AdminConfig config = AdminConfig.onLoopback(port);
        config = token == null ? config : config.token(token).host(routerHost);
        return Optional.of(host == null ? config : config.host(host));
    }

    /** Empty if there is no admin port, or it could be any. */
    public Optional<AdminClient> client(@Nullable InetAddress routerHost) {
        return port == null || port == 0
                ? Optional.empty()
                : config(routerHost).map(config -> new AdminClient(config.url(), token));
    }

    /** Has the admin port judge it here, where the error can still say which variable or line is at fault. */
    static final class Token implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            Converters.explained(() -> AdminConfig.onLoopback(0).token(text));
            return text;
        }
    }
}
