package dev.waystation.cli.serve;

import dev.waystation.cli.admin.AdminClient;
import dev.waystation.cli.admin.AdminOptions;
import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Converters;
import dev.waystation.cli.config.Settings;
import dev.waystation.cli.config.Shorthand;
import dev.waystation.cli.log.LogOptions;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Protocol;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The settings of {@code serve}. Each option here or in a mixin is also a variable and a key: see {@link ConfigSources}. */
public final class ServeOptions implements Settings {
    @Option(
            names = "--host",
            order = 1,
            paramLabel = "ADDRESS",
            converter = Converters.LocalAddress.class,
            description = "Listen on this IP address only. Default: every IPv4 and IPv6 address.")
    @Nullable
    InetAddress host;

    @Option(
            names = "--port",
            order = 2,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The TCP port; 0 picks a free one. Default: ${DEFAULT-VALUE}.")
    int port = Protocol.DEFAULT_PORT;

    @Option(names = "--discovery", order = 3, description = "Let players on the local network find this router.")
    boolean discovery;

    @Option(
            names = "--discovery-port",
            order = 5,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The UDP port of discovery. Default: ${DEFAULT-VALUE}.")
    int discoveryPort = Protocol.DEFAULT_PORT;

    @Option(
            names = "--name",
            order = 6,
            paramLabel = "NAME",
            description = "The name in discovery, cut to 63 bytes. Default: ${DEFAULT-VALUE}.")
    String name = "Waystation";

    @Option(
            names = "--router-id",
            order = 7,
            paramLabel = "ID",
            description = "The id by which browsers tell routers apart, cut to 63 bytes. Default: a random one.")
    @Nullable
    String id;

    @Option(
            names = "--no-signal-handlers",
            order = 10,
            description = "Let any signal end the process without a farewell to the clients.")
    boolean noSignalHandlers;

    @Mixin
    TransportOptions transport = new TransportOptions();

    @Mixin
    AccessOptions access = new AccessOptions();

    @Mixin
    TokenOptions tokens = new TokenOptions();

    @Mixin
    StopOptions stop = new StopOptions();

    @Mixin
    AdminOptions admin = new AdminOptions();

    @Mixin
    FleetOptions fleet = new FleetOptions();

    @Mixin
    LogOptions log = new LogOptions();

    private @Nullable CommandSpec spec;

    @Shorthand("discovery")
    @Option(names = "--no-discovery", order = 4, description = "Answer no searches. This is the default.")
    void noDiscovery(boolean on) {
        discovery = !on;
    }

    @Override
    public CommandSpec spec() {
        if (spec == null) {
            spec = CommandSpec.forAnnotatedObject(this);
            LimitOptions.addTo(spec);
        }
        return spec;
    }

    /** Some limits follow from others. */
    @Override
    public Optional<String> derivedValue(String key) {
        return Stream.of(Limit.values())
                .filter(limit -> limit.key().equals(key))
                .findFirst()
                .map(limit -> limit.format(limits().get(limit)));
    }

    /** A client for the admin port of the router that has these settings. Empty if they do not say where that is. */
    public Optional<AdminClient> adminClient() {
        return admin.client(host);
    }

    Limits limits() {
        return LimitOptions.read(spec());
    }

    /**
     * Checks the settings against each other. It may read files, but opens no socket.
     *
     * @throws IllegalArgumentException if they do not fit
     */
    RouterConfig routerConfig() throws IOException {
        RouterConfig config = Router.onLan()
                .port(port)
                .discovery(discovery)
                .discoveryPort(discoveryPort)
                .name(name)
                .limits(limits().check());
        checkPortsDiffer();
        config = host == null ? config : config.host(host);
        config = id == null ? config : config.id(id);
        config = transport.applyTo(config);
        config = access.applyTo(config);
        config = tokens.applyTo(config);
        config = stop.applyTo(config);
        admin.check();
        fleet.check(port);
        return fleet.applyTo(config, port);
    }

    private void checkPortsDiffer() {
        checkDiffer("port", port, "ws-port", transport.webSocketPort);
        if (admin.host == null || host == null || admin.host.equals(host)) {
            checkDiffer("port", port, "admin-port", admin.port);
            checkDiffer("ws-port", transport.webSocketPort, "admin-port", admin.port);
        }
    }

    private static void checkDiffer(String key, @Nullable Integer port, String otherKey, @Nullable Integer other) {
        if (port != null && port != 0 && port.equals(other)) {
            throw new UsageException(key + " and " + otherKey + " are both " + port + "; give each its own");
        }
    }
}
