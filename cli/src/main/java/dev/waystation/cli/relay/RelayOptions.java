package dev.waystation.cli.relay;

import dev.waystation.cli.admin.AdminOptions;
import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Converters;
import dev.waystation.cli.config.Secret;
import dev.waystation.cli.config.Settings;
import dev.waystation.cli.log.LogOptions;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.relay.transport.HubOptions;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import java.net.InetAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The settings of {@code relay}. Each option here or in a mixin is also a variable and a key: see {@link ConfigSources}. */
final class RelayOptions implements Settings {
    static final String EXAMPLE_GAME = "orbits/1";

    @Mixin
    WorldOptions world = new WorldOptions();

    @Option(
            names = "--game",
            order = 3,
            paramLabel = "BUILD",
            description = "The build that players' games give. Default: the world's last, or " + EXAMPLE_GAME + ".")
    @Nullable
    String game;

    @Option(
            names = "--router",
            order = 4,
            paramLabel = "ADDRESS",
            converter = Converters.Address.class,
            description = "Use this router instead of starting one.")
    @Nullable
    RouterAddress router;

    @Option(
            names = "--host",
            order = 5,
            paramLabel = "ADDRESS",
            converter = Converters.LocalAddress.class,
            description = "Listen on this IP address only. Default: every address.")
    @Nullable
    InetAddress host;

    @Option(
            names = "--port",
            order = 6,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The TCP port. Default, and with 0: the world's last, or any free one.")
    int port;

    @Option(
            names = "--public-address",
            order = 7,
            paramLabel = "HOST[:PORT]",
            converter = PublicAddress.Converter.class,
            description = "What the invite names. Default: this machine's address on its network.")
    @Nullable
    PublicAddress publicAddress;

    @Option(
            names = "--seats",
            order = 8,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many players can be there at once. Default: 256.")
    @Nullable
    Integer seats;

    @Option(
            names = "--roster-size",
            order = 9,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many players the roster can ever hold. Default: 4096.")
    @Nullable
    Integer rosterSize;

    @Option(
            names = "--top-warp",
            order = 10,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The game's highest warp, which bounds how fast the frontier moves. Default: 100000.")
    @Nullable
    Integer topWarp;

    @Option(
            names = "--grace",
            order = 11,
            paramLabel = "TIME",
            converter = Converters.TimeOrZero.class,
            description = "How long a player whose connection breaks is away before being offline. Default: 2s.")
    @Nullable
    Duration grace;

    @Mixin
    LogOptions log = new LogOptions();

    @Option(
            names = "--frontier-speed",
            order = 12,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The most seconds of sim time that the frontier gains in a second. Default: the top warp.")
    @Nullable
    Integer frontierSpeed;

    @Option(
            names = "--undock-timeout",
            order = 13,
            paramLabel = "TIME",
            converter = Converters.TimeOrZero.class,
            description =
                    "How long an undock may wait before the guest can reclaim the stack; 0 for ever. Default: 1min.")
    @Nullable
    Duration undockTimeout;

    @Secret
    @Option(
            names = "--password",
            order = 14,
            paramLabel = "TEXT",
            description =
                    "What players need besides the invite. Other users can see a flag, so prefer WAYSTATION_RELAY_PASSWORD.")
    @Nullable
    String password;

    @Option(
            names = "--map-port",
            order = 15,
            description = "On a home network, have the gateway forward the port from the internet, by NAT-PMP or UPnP.")
    boolean mapPort;

    @Mixin
    AdminOptions admin = new AdminOptions();

    private @Nullable CommandSpec spec;

    @Override
    public CommandSpec spec() {
        if (spec == null) {
            spec = CommandSpec.forAnnotatedObject(this);
        }
        return spec;
    }

    /** Checks the settings against each other, and opens nothing. */
    HubOptions hubOptions() {
        if (router != null && (host != null || port != 0 || mapPort)) {
            throw new UsageException(
                    "--host, --port and --map-port are for a router of the hub's own, so they do not go with --router");
        }
        admin.check();
        try {
            var unused = Multiplayer.game(game != null ? game : EXAMPLE_GAME);
            HubOptions options = HubOptions.named("Relay");
            options = password == null || password.isEmpty() ? options : options.password(password);
            options = seats == null ? options : options.seats(seats);
            options = rosterSize == null ? options : options.rosterSize(rosterSize);
            options = topWarp == null ? options : options.topWarp(topWarp);
            options = frontierSpeed == null ? options : options.frontierSpeed(frontierSpeed);
            options = undockTimeout == null ? options : options.undockTimeout(undockTimeout);
            return grace == null ? options : options.grace(grace);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    Invite advertised(Invite invite) {
        if (publicAddress == null) {
            return invite;
        }
        return invite.withHost(
                publicAddress.host(),
                publicAddress.port() != 0
                        ? publicAddress.port()
                        : invite.router().port());
    }

    /** A host, and a port or 0 for the router's own. */
    record PublicAddress(String host, int port) {
        static final class Converter implements ITypeConverter<PublicAddress> {
            @Override
            public PublicAddress convert(String text) {
                if (text.contains("/")) {
                    throw new CommandLine.TypeConversionException("'" + text + "' is not a host or host:port");
                }
                RouterAddress address = Converters.explained(() -> RouterAddress.parse(text));
                return new PublicAddress(
                        address.host(), text.strip().matches("(\\[.*]|[^:]*):\\d+") ? address.port() : 0);
            }
        }
    }
}
