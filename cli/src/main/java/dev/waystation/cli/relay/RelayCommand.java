package dev.waystation.cli.relay;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.log.Log;
import dev.waystation.cli.log.LogOptions;
import dev.waystation.cli.terminal.Signal;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.relay.transport.HubOptions;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "relay",
        description = "Run the hub of a shared world until Ctrl-C or SIGTERM.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Players join by the invite that it prints. If the variable " + RelayCommand.PASSWORD_VARIABLE
                    + " is set, they need that password too.",
            "",
            "Examples:",
            "  waystation relay --game orbits/1             with a router of its own",
            "  waystation relay --router play.example.org   on a router that runs elsewhere",
            "  waystation relay status                      who is there, and who is docked"
        })
public final class RelayCommand implements Callable<Integer> {
    static final String PASSWORD_VARIABLE = "WAYSTATION_RELAY_PASSWORD";

    private static final Logger LOG = LoggerFactory.getLogger(RelayCommand.class);
    private static final String EXAMPLE_GAME = "orbits/1";
    private static final String ACCESS_KEY_VARIABLE = "WAYSTATION_ACCESS_KEY";
    private static final String CERTIFICATE_SETTING = "certificate";
    private static final String GAME_SETTING = "game";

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

    private final Terminal terminal;

    private RelayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        RelayCommand relay = new RelayCommand(terminal);
        return new CommandLine(relay)
                .addSubcommand(new RelayStatusCommand(terminal, relay.world))
                .addSubcommand(new BackupCommands.Export(terminal, relay.world))
                .addSubcommand(new BackupCommands.Import(terminal, relay.world));
    }

    @Override
    @SuppressWarnings("try") // The log only has to be open.
    public Integer call() throws IOException, InterruptedException {
        if (router != null && (host != null || port != 0)) {
            throw new UsageException(
                    "--host and --port are for a router of the hub's own, so they do not go with --router");
        }
        HubOptions options = UsageException.ifRefused(this::hubOptions);
        UsageException.ifRefused(() -> Multiplayer.game(game != null ? game : EXAMPLE_GAME)); // Before a world is made.
        try (Log unused = Log.open(terminal.err(), log)) {
            runUntilStopped(options);
        }
        return ExitCode.OK;
    }

    private void runUntilStopped(HubOptions options) throws IOException, InterruptedException {
        CountDownLatch stop = new CountDownLatch(1);
        Signal.INT.handle(stop::countDown);
        Signal.TERM.handle(stop::countDown);
        try (WorldStorage storage = world.open(terminal.environment())) {
            String build = game != null ? game : storage.settings().getOrDefault(GAME_SETTING, EXAMPLE_GAME);
            try (NetworkHub hub = UsageException.ifRefused(() -> start(build, storage, options))) {
                terminal.out().println("Hub of " + Printable.escape(build) + " for " + storage);
                terminal.out().println("Invite: " + advertised(hub.invite()));
                hub.stopped().whenComplete((done, failure) -> stop.countDown());
                stop.await();
            }
        }
        LOG.info("stopped");
    }

    private NetworkHub start(String build, WorldStorage storage, HubOptions options) throws IOException {
        Multiplayer.Builder<byte[]> net = Multiplayer.game(build).player("hub");
        storage.putSettings(Map.of(GAME_SETTING, build));
        if (router != null) {
            String key = terminal.environment().getOrDefault(ACCESS_KEY_VARIABLE, "");
            return NetworkHub.start((key.isEmpty() ? net : net.accessKey(key)).build(), router, storage, options);
        }
        TlsIdentity tls = TlsIdentity.pem(storage.setting(CERTIFICATE_SETTING, TlsIdentity::newSelfSignedPem));
        return NetworkHub.start(net.build(), lastPort -> ownRouter(port != 0 ? port : lastPort, tls), storage, options);
    }

    private RouterStarter ownRouter(int onPort, TlsIdentity tls) {
        // A player who is a whole backlog behind is removed, where the defaults would hold the hub back for them.
        Limits limits = Limits.defaults()
                .with(Limit.MAX_PAYLOAD, 2 << 20)
                .with(Limit.MIN_DRAIN_RATE, 16 << 20)
                .with(Limit.STALL_TIMEOUT, 1000);
        RouterConfig config =
                Router.onLan().discovery(false).port(onPort).tls(tls).limits(limits);
        return host == null ? config : config.host(host);
    }

    private HubOptions hubOptions() {
        HubOptions options = HubOptions.named("Relay").log(LOG::info);
        String password = terminal.environment().getOrDefault(PASSWORD_VARIABLE, "");
        options = password.isEmpty() ? options : options.password(password);
        options = seats == null ? options : options.seats(seats);
        options = rosterSize == null ? options : options.rosterSize(rosterSize);
        options = topWarp == null ? options : options.topWarp(topWarp);
        return grace == null ? options : options.grace(grace);
    }

    private Invite advertised(Invite invite) {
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
