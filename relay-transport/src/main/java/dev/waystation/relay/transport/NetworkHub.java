package dev.waystation.relay.transport;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.hub.DockLedger;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.ReportStore;
import dev.waystation.relay.transport.internal.hub.HubEngine;
import dev.waystation.relay.transport.internal.hub.OrderRunner;
import dev.waystation.relay.transport.internal.hub.StoredPortStarter;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A shared world's hub, as the owner of a router session. It runs on two daemon threads, one for the network and one for
 * storage, and opens its session again whenever the router loses it. Safe on any thread.
 */
public final class NetworkHub implements Closeable {
    private static final long LEDGER_WAIT_MILLIS = 100;

    private interface Loop {
        void pass() throws InterruptedException;
    }

    private final Multiplayer<byte[]> game;
    private final HubEngine engine;
    private final String password;
    private final Invite invite;
    private final Invite ownInvite;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile boolean closing;

    private NetworkHub(Multiplayer<byte[]> game, HubEngine engine, String password) throws IOException {
        this.password = password;
        this.game = game;
        this.engine = engine;
        Session<byte[]> session = engine.sessionHost.session();
        try {
            RouterAddress router = session.joined().await().router();
            this.invite = session.invite().orElseThrow().withTag(engine.identity.owner());
            this.ownInvite = invite.withHost(router.host(), router.port());
        } catch (RouterException e) {
            session.close();
            throw new IOException("The hub cannot open its session: " + e.reason() + ".", e);
        } catch (InterruptedException e) {
            session.close();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the hub was opening its session");
        }
    }

    /**
     * Hosts the world on a router that runs elsewhere, and blocks until players can join. From this call on the storage is
     * the hub's, which closes it, also if it cannot start.
     *
     * @throws IOException if the world cannot be loaded, or the router cannot be reached or has no lasting codes
     */
    public static NetworkHub start(
            Multiplayer<byte[]> game, RouterAddress router, WorldStorage storage, HubOptions options)
            throws IOException {
        return start(game, storage, options, session -> game.host(router, session), false);
    }

    /**
     * As the other form, on a router in this process. That keeps its port from one run to the next. The hub waits for that
     * router however slowly it starts.
     *
     * @param routerOnPort is given the port of the last run, or 0 for a new world; the one that it takes is stored
     */
    public static NetworkHub start(
            Multiplayer<byte[]> game, IntFunction<RouterStarter> routerOnPort, WorldStorage storage, HubOptions options)
            throws IOException {
        RouterStarter router = new StoredPortStarter(routerOnPort, storage);
        return start(game, storage, options, session -> game.host(router, session), true);
    }

    private static NetworkHub start(
            Multiplayer<byte[]> game,
            WorldStorage storage,
            HubOptions options,
            Function<SessionOptions, Session<byte[]>> host,
            boolean ownRouter)
            throws IOException {
        try {
            HubEngine engine = new HubEngine(game.network(), storage, options.config(), host);
            if (ownRouter) {
                engine.sessionHost.awaitOwnRouter();
            }
            NetworkHub hub = new NetworkHub(game, engine, options.config().password);
            daemon("waystation-hub", hub::run);
            return hub;
        } catch (IOException | RuntimeException e) {
            try (storage) {
                throw e;
            }
        }
    }

    /** What players join by. It names the hub's key, and stays the same for as long as the router's address does. */
    public Invite invite() {
        return invite;
    }

    /** A link for a player in this process, who reaches the router the way that the hub does. */
    public NetworkLink connect(Identity player) {
        return NetworkLink.open(game, ownInvite, password, player);
    }

    /** Every player who has ever joined, ordered by owner. */
    public List<KnownPlayer> roster() {
        return engine.registry.roster().stream()
                .sorted(Comparator.comparing(player -> player.sighting().owner()))
                .toList();
    }

    /** Where a new player starts. */
    public Optional<Instant> frontier() {
        return engine.hub.frontier();
    }

    /** The docks, and the calls that no player can make. Players hear of a change within a second. */
    public DockLedger ledger() {
        return engine.hub.ledger();
    }

    /** Each player's latest report, ordered by owner. */
    public List<CraftReport> reports() {
        return engine.hub.reports();
    }

    /** Follows the reports that come after this call. It delays nobody, however seldom it is read. */
    public ReportStore.Subscription subscribe() {
        return engine.hub.subscribe();
    }

    /**
     * Carries out an order, and blocks until its effects are stored.
     *
     * @throws IOException if that is not certain; giving the order again is safe
     */
    public void execute(HostOrder order) throws IOException {
        engine.execute(order);
    }

    /**
     * Carries out the orders that wait in a world on which no hub runs. Announcements go on waiting for one. The caller closes
     * the storage.
     */
    public static void executeWaitingOrders(WorldStorage storage) throws IOException {
        new OrderRunner(Hub.open(storage), storage, null, line -> {}).runWaiting();
    }

    /** Who may join, and when the world is backed up. */
    public WorldPolicy policy() {
        return engine.policy();
    }

    /** Never blocks. */
    public HubStatus status() {
        return engine.status();
    }

    /** Takes the roster's size, the top warp, the frontier's speed and the undock timeout from these options, and ignores the rest. */
    public void reconfigure(HubOptions options) {
        engine.registry.configure(options.config());
    }

    /**
     * Completes when the hub has stopped and closed its storage. It fails with an {@link IOException} if the last write
     * did, or if the hub stopped by itself because another has taken over its world.
     */
    public CompletionStage<Void> stopped() {
        return stopped.minimalCompletionStage();
    }

    /**
     * Stops, and blocks until the roster and the frontier are stored. Players' links wait for the next hub. Repeatable.
     *
     * @throws IOException as for {@link #stopped}
     */
    @Override
    public void close() throws IOException {
        closing = true;
        engine.sessionHost.session().leave();
        try {
            stopped.join();
        } catch (CompletionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new IOException(cause.getMessage(), cause);
        }
    }

    private void run() {
        Thread ledger = daemon(
                "waystation-hub-ledger",
                () -> repeat(() -> {
                    engine.registry.worker.awaitWork(LEDGER_WAIT_MILLIS);
                    engine.stepLedger();
                }));
        repeat(() -> engine.sessionHost.awaitWork(engine.sessionHost.step()));
        WorldStorage storage = engine.storage;
        try (storage) {
            engine.sessionHost.session().close();
            engine.registry.worker.wake();
            ledger.join();
            engine.finish();
        } catch (IOException e) {
            engine.fail(e);
        } catch (InterruptedException | RuntimeException | Error e) {
            engine.fail(new IOException("The hub has failed: " + e, e));
        }
        IOException failure = engine.failure();
        if (failure == null) {
            stopped.complete(null);
        } else {
            stopped.completeExceptionally(failure);
        }
    }

    /** A hub that has lost one of its threads must not go on looking alive. */
    private void repeat(Loop loop) {
        try {
            while (!closing && engine.failure() == null) {
                loop.pass();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            engine.fail(new IOException("The hub has failed: " + e, e));
        }
    }

    private static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
