package dev.waystation.relay.transport.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A whole hub but for its two threads: one steps the {@link #hosting}, and the other calls {@link #stepLedger}. */
public final class HubEngine {
    private static final String KEY_SETTING = "hub_key";

    public final Hub hub;
    public final SigningKey identity;
    public final PlayerRegistry registry;
    public final SessionHost sessionHost;
    public final WorldStorage storage;

    private final Network clock;
    private final Housekeeper housekeeper;
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();

    /** Loads the world, and starts to open its session. */
    public HubEngine(
            Network clock, WorldStorage world, HubConfig options, Function<SessionOptions, Session<byte[]>> host)
            throws IOException {
        this.clock = clock;
        this.storage = new LoggedStorage(world, options.log());
        this.identity = identityIn(storage);
        this.hub = Hub.open(storage);
        List<Sighting> sightings = storage.sightings();
        this.registry = new PlayerRegistry(hub, sightings, clock, options);
        this.housekeeper = new Housekeeper(hub, storage, sightings, registry, options.log(), clock.nanoTime());
        housekeeper.store(); // A hub that was killed has left its players marked as live.
        SessionOptions session = options.session().lastingCode(identity.keyPair());
        this.sessionHost =
                new SessionHost(identity, registry, () -> host.apply(session), clock, options.log(), this::fail);
    }

    /** Blocks for as long as storage does. */
    public void stepLedger() {
        registry.worker.work();
        housekeeper.step(clock.nanoTime());
        if (storage.isSuperseded()) {
            fail(new IOException("Another hub has taken over this world's storage."));
        }
    }

    /** Once the network's thread has stopped: finishes what players had sent, and stores that they are gone. */
    public void finish() throws IOException {
        registry.removeAll();
        registry.worker.work();
        if (!storage.isSuperseded()) {
            housekeeper.store();
        }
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
