package dev.waystation.cli;

import dev.waystation.cli.admin.AdminServer;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where the admin port is: for {@code serve}, and for the commands that ask it. */
final class AdminOptions {
    @Option(
            names = "--admin-port",
            order = 70,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The HTTP port for health, metrics, the status page and actions. Without it there is none.")
    @Nullable
    Integer port;

    @Option(
            names = "--admin-host",
            order = 71,
            paramLabel = "ADDRESS",
            converter = Converters.LocalAddress.class,
            description = "Its IP address. Default: loopback, or with a token the router's own.")
    @Nullable
    InetAddress host;

    @Secret
    @Option(
            names = "--admin-token",
            order = 72,
            paramLabel = "TOKEN",
            converter = Token.class,
            description = "Its password, which actions need. Other users can see a flag, so prefer the variable.")
    @Nullable
    String token;

    void check() {
        if (token == null && host != null && !host.isLoopbackAddress()) {
            throw new Mistake("admin-host is not loopback, so anyone could read the players' names and addresses;"
                    + " set admin-token too");
        }
    }

    /**
     * Empty if there is no admin port.
     *
     * @param routerHost null for every address
     */
    Optional<AdminServer.Place> place(@Nullable InetAddress routerHost) {
        InetAddress usual = token == null ? InetAddress.getLoopbackAddress() : routerHost;
        return Optional.ofNullable(port).map(number -> new AdminServer.Place(host != null ? host : usual, number));
    }

    /** Long enough that guessing needs no throttle, which would let a stranger lock the operator out. */
    static final class Token implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (!text.matches("[!-~]{16,256}")) {
                throw new TypeConversionException(
                        "use 16 to 256 ASCII characters without spaces, as from `openssl rand -hex 16`");
            }
            return text;
        }
    }
}
