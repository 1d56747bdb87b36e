package dev.waystation.relay.transport.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.HubStatus;
import dev.waystation.relay.transport.WorldPolicy;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A whole hub but for its two threads: one steps the {@link #sessionHost}, and the other calls {@link #stepLedger}. */
public final class HubEngine {
    private static final String KEY_SETTING = "hub_key";

    public final Hub hub;
    public final SigningKey identity;
    public final PlayerRegistry registry;
    public final SessionHost sessionHost;
    public final WorldStorage storage;

    private final Network clock;
    private final Housekeeper housekeeper;
    private final OrderRunner orders;
    private final BackupWriter backups;
    private final BooleanSupplier storageFailing;

    /** Held for each pass of the ledger's thread, so that an order from another thread runs between two. */
    private final Object ledgerPass = new Object();

    private volatile long ledgerPassedAt;
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();

    /** Loads the world, and starts to open its session. */
    public HubEngine(
            Network clock, WorldStorage world, HubConfig options, Function<SessionOptions, Session<byte[]>> host)
            throws IOException {
        this.clock = clock;
        LoggedStorage logged = new LoggedStorage(world, options.log);
        this.storage = logged;
        this.storageFailing = logged::isFailing;
        this.identity = identityIn(storage);
        this.hub = Hub.open(storage, identity.owner());
        List<Sighting> sightings = storage.sightings();
        this.registry = new PlayerRegistry(hub, sightings, storage.reports(), clock, options);
        this.orders = new OrderRunner(hub, storage, registry, options.log);
        this.backups = new BackupWriter(storage, options.log);
        this.ledgerPassedAt = clock.nanoTime();
        this.housekeeper = new Housekeeper(hub, storage, sightings, registry, options.log, clock.nanoTime());
        orders.runWaiting(); // Before anyone can log in.
        housekeeper.store(); // A hub that was killed has left its players marked as live.
        SessionOptions session = options.session.lastingCode(identity.keyPair());
        this.sessionHost =
                new SessionHost(identity, registry, () -> host.apply(session), clock, options.log, this::fail);
    }

    /** Blocks for as long as storage does. */
    public void stepLedger() {
        synchronized (ledgerPass) {
            registry.worker.work();
            if (housekeeper.step(clock.nanoTime())) {
                orders.poll();
                backups.writeIfDue(orders.policy().backups(), Instant.now());
                registry.worker.refreshAll();
            }
        }
        ledgerPassedAt = clock.nanoTime();
        if (storage.isSuperseded()) {
            fail(new IOException("Another hub has taken over this world's storage."));
        }
    }

    /** Once the network's thread has stopped: finishes what players had sent, and stores that they are gone. */
    public void finish() throws IOException {
        synchronized (ledgerPass) {
            registry.removeAll();
            registry.worker.work();
            if (!storage.isSuperseded()) {
                housekeeper.store();
            }
        }
    }

    public void execute(HostOrder order) throws IOException {
        synchronized (ledgerPass) {
            orders.run(order);
            registry.worker.refreshAll();
        }
    }

    public WorldPolicy policy() {
        return orders.policy();
    }

    public HubStatus status() {
        long now = clock.nanoTime();
        return new HubStatus(
                sessionHost.isOpen(),
                storageFailing.getAsBoolean(),
                Duration.ofNanos(Math.max(now - ledgerPassedAt, now - sessionHost.lastStepAt())),
                registry.reportsReceived(),
                backups.written.get(),
                backups.failed.get());
    }

    public void fail(IOException cause) {
        failure.compareAndSet(null, cause);
    }

    /** Why the hub cannot go on, if it cannot. */
    @Nullable
    public IOException failure() {
        return failure.get();
    }

    private static SigningKey identityIn(WorldStorage storage) throws IOException {
        String json = storage.setting(
                KEY_SETTING, () -> new String(SigningKey.generate().toJson(), UTF_8));
        try {
            return SigningKey.fromJson(json.getBytes(UTF_8));
        } catch (BadJsonException e) {
            throw new IOException("The hub's stored key is damaged (" + e.getMessage() + "). Restore a backup.", e);
        }
    }
}
