package dev.waystation.cli.relay;

import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Configuration;
import dev.waystation.cli.config.LiveConfiguration;
import dev.waystation.cli.log.Log;
import dev.waystation.cli.terminal.Signal;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.relay.transport.HubOptions;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.router.admin.AdminConfig;
import dev.waystation.router.admin.AdminServer;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.portmap.MappedRouter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a hub, with its router and its admin port, until it is told to stop or fails. */
final class HubRunner {
    private static final Logger LOG = LoggerFactory.getLogger(HubRunner.class);
    private static final String ACCESS_KEY_VARIABLE = "WAYSTATION_ACCESS_KEY";
    private static final String CERTIFICATE_SETTING = "certificate";
    private static final String GAME_SETTING = "game";
    private static final Set<String> LIVE_KEYS =
            Set.of("log-level", "log-format", "roster-size", "top-warp", "frontier-speed", "undock-timeout");

    private final Terminal terminal;
    private final ConfigSources<RelayOptions> sources;
    private final LiveConfiguration<RelayOptions> settings;
    private final RelayOptions options;
    private final CountDownLatch stop = new CountDownLatch(1);

    private volatile @Nullable Router ownRouter;
    private volatile @Nullable MappedRouter mapped;

    HubRunner(Terminal terminal, ConfigSources<RelayOptions> sources, Configuration<RelayOptions> configuration) {
        this.terminal = terminal;
        this.sources = sources;
        this.settings = new LiveConfiguration<>(sources, configuration, LIVE_KEYS::contains);
        this.options = configuration.options();
    }

    @SuppressWarnings("try") // The admin port only has to be open.
    void run(WorldOptions world) throws IOException, InterruptedException {
        Signal.INT.handle(stop::countDown);
        Signal.TERM.handle(stop::countDown);
        try (Log log = Log.open(terminal.err(), options.log)) {
            sources.warnings().forEach(LOG::warn);
            try (WorldStorage storage = world.open()) {
                String build = options.game != null
                        ? options.game
                        : storage.settings().getOrDefault(GAME_SETTING, RelayOptions.EXAMPLE_GAME);
                try (NetworkHub hub = UsageException.ifRefused(() -> start(build, storage));
                        AdminServer admin = openAdminPort(hub)) {
                    Signal.HUP.handle(() -> reload(hub, log));
                    terminal.out().println("Hub of " + Printable.escape(build) + " for " + storage);
                    if (admin != null) {
                        terminal.out().println("Admin port: " + admin.url());
                    }
                    MappedRouter mapping = mapped;
                    if (mapping != null) {
                        terminal.out().println(Printable.escape(mapping.status().message()));
                    }
                    terminal.out().println("Invite: " + options.advertised(hub.invite()));
                    hub.stopped().whenComplete((done, failure) -> stop.countDown());
                    stop.await();
                }
            }
            LOG.info("stopped");
        }
    }

    private NetworkHub start(String build, WorldStorage storage) throws IOException {
        Multiplayer.Builder<byte[]> net = Multiplayer.game(build).player("hub");
        HubOptions hub = options.hubOptions().log(LOG::info).addresses(this::addressOf);
        storage.putSettings(Map.of(GAME_SETTING, build));
        if (options.router != null) {
            String key = terminal.environment().getOrDefault(ACCESS_KEY_VARIABLE, "");
            return NetworkHub.start((key.isEmpty() ? net : net.accessKey(key)).build(), options.router, storage, hub);
        }
        TlsIdentity tls = TlsIdentity.pem(storage.setting(CERTIFICATE_SETTING, TlsIdentity::newSelfSignedPem));
        return NetworkHub.start(
                net.build(), lastPort -> routerOn(options.port != 0 ? options.port : lastPort, tls), storage, hub);
    }

    private RouterStarter routerOn(int port, TlsIdentity tls) {
        // A player who is a whole backlog behind is removed, where the defaults would hold the hub back for them.
        Limits limits = Limits.defaults()
                .with(Limit.MAX_PAYLOAD, 2 << 20)
                .with(Limit.MIN_DRAIN_RATE, 16 << 20)
                .with(Limit.STALL_TIMEOUT, Duration.ofSeconds(1));
        RouterConfig config =
                Router.onLan().discovery(false).port(port).tls(tls).limits(limits);
        RouterStarter plain = () -> {
            if (stop.getCount() == 0) {
                throw new IOException("the hub was stopped while it waited for its router");
            }
            Router router = (options.host == null ? config : config.host(options.host)).start();
            ownRouter = router;
            return router;
        };
        if (!options.mapPort) {
            return plain;
        }
        MappedRouter router = MappedRouter.of(plain);
        mapped = router;
        return router;
    }

    private Optional<String> addressOf(int memberId) {
        Router router = ownRouter;
        try {
            return router == null
                    ? Optional.empty()
                    : router.admin()
                            .sessionsAfter(0)
                            .flatMap(session -> session.members().stream())
                            .filter(member -> member.id() == memberId)
                            .findFirst()
                            .map(member -> NetUtil.toAddressString(member.address()));
        } catch (IllegalStateException routerHasClosed) {
            return Optional.empty();
        }
    }

    private @Nullable AdminServer openAdminPort(NetworkHub hub) throws IOException {
        Optional<AdminConfig> config = options.admin.config(options.host);
        return config.isEmpty() ? null : config.get().start(new MonitoredHub(hub));
    }

    private void reload(NetworkHub hub, Log log) {
        settings.reload(next -> {
            hub.reconfigure(next.hubOptions());
            log.configure(next.log);
        });
    }
}
