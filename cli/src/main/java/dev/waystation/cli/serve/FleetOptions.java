package dev.waystation.cli.serve;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.fleet.PostgresDirectory;
import dev.waystation.router.service.RouterConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What makes this router one of several. Without a database, neither the directory nor its driver is loaded. */
final class FleetOptions {
    private static final Pattern WITH_PORT = Pattern.compile("(\\w+://)?(\\[.*]|[^:]*):\\d+(\\?.*)?");

    @Option(
            names = "--database",
            order = 80,
            paramLabel = "JDBC_URL",
            description = "Form a fleet with the routers that use this PostgreSQL database."
                    + " Other users can see a flag, so prefer the variable.")
    @Nullable
    String database;

    @Option(
            names = "--public-address",
            order = 81,
            paramLabel = "ADDRESS",
            split = ",",
            converter = PublicAddress.class,
            description =
                    "Where players reach this router, such as eu1.example.org. Invites name it; in a fleet, the other routers do."
                            + " Add a ws:// or wss:// address for its WebSockets.")
    List<String> publicAddresses = new ArrayList<>();

    /** Connects to nothing. */
    void check(int port) {
        if (database != null && publicAddresses.isEmpty()) {
            throw new UsageException(
                    "the other routers must know where to send players; with database, set public-address");
        } else if (database != null) {
            PostgresDirectory.check(database, addresses(port));
        }
    }

    /** A fleet's invites keep the address that was dialled, which may be a balancer's and so outlast this router. */
    RouterConfig applyTo(RouterConfig config, int port) {
        return database == null ? config.publicAddresses(addresses(port)) : config;
    }

    /** Null for a router that is on its own. */
    @Nullable
    FleetDirectory open(int port) {
        return database == null ? null : PostgresDirectory.open(database, addresses(port));
    }

    Optional<String> announcement(int port) {
        String start = database == null ? "Its invites name " : "Its fleet sends players to ";
        return publicAddresses.isEmpty()
                ? Optional.empty()
                : Optional.of(start + String.join(" or ", addresses(port)) + ".");
    }

    /** Each in its one full form, since the first is the router's name in the fleet. */
    private List<String> addresses(int port) {
        return publicAddresses.stream()
                .map(text -> withPort(text, port).toString())
                .toList();
    }

    /** A WebSocket's port is usually a reverse proxy's, so there the scheme's own stands. */
    private static RouterAddress withPort(String text, int port) {
        RouterAddress address = RouterAddress.parse(text);
        if (WITH_PORT.matcher(text).matches() || text.matches("(?i)wss?://.*")) {
            return address;
        }
        if (port == 0) {
            throw new UsageException("public-address needs a port when port is 0");
        }
        return address.withHost(address.host(), port);
    }

    static final class PublicAddress implements ITypeConverter<String> {
        private static final Pattern WILDCARD = Pattern.compile("0\\.0\\.0\\.0|[0:]*:[0:]*");

        @Override
        public String convert(String text) {
            String host = Converters.explained(() -> RouterAddress.parse(text)).host();
            if (WILDCARD.matcher(host).matches()) {
                throw new TypeConversionException(
                        Printable.quote(text) + " leads nowhere; use the name or IP address that players dial");
            }
            return text.replaceAll("[\\s\\p{Z}\\p{Cf}]", "");
        }
    }
}
