package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.WorldStorage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Tells the operator when storage starts to fail and when it works again, since the relay's hub tells only the player.
 * It also keeps calls apart, as the port promises: the ledger can be used from any thread.
 */
final class LoggedStorage implements WorldStorage {
    private interface Write {
        void run() throws IOException;
    }

    private final WorldStorage storage;
    private final Consumer<String> log;

    private volatile boolean failing;

    LoggedStorage(WorldStorage storage, Consumer<String> log) {
        this.storage = storage;
        this.log = log;
    }

    @Override
    public synchronized Entry load() throws IOException {
        return storage.load();
    }

    @Override
    public void commit(Entry entry) throws IOException {
        write(() -> storage.commit(entry));
    }

    @Override
    public synchronized Map<String, String> settings() throws IOException {
        return storage.settings();
    }

    @Override
    public void putSettings(Map<String, String> settings) throws IOException {
        write(() -> storage.putSettings(settings));
    }

    @Override
    public synchronized List<Sighting> sightings() throws IOException {
        return storage.sightings();
    }

    @Override
    public void putSightings(List<Sighting> sightings) throws IOException {
        write(() -> storage.putSightings(sightings));
    }

    @Override
    public synchronized List<CraftReport> reports() throws IOException {
        return storage.reports();
    }

    @Override
    public void putReports(List<CraftReport> reports) throws IOException {
        write(() -> storage.putReports(reports));
    }

    @Override
    public void deletePlayer(String owner) throws IOException {
        write(() -> storage.deletePlayer(owner));
    }

    @Override
    public synchronized Map<Long, HostOrder> orders() throws IOException {
        return storage.orders();
    }

    @Override
    public void deleteOrder(long id) throws IOException {
        write(() -> storage.deleteOrder(id));
    }

    boolean isFailing() {
        return failing;
    }

    @Override
    public boolean isSuperseded() {
        return storage.isSuperseded();
    }

    @Override
    public synchronized void close() throws IOException {
        storage.close();
    }

    private synchronized void write(Write write) throws IOException {
        try {
            write.run();
        } catch (IOException e) {
            if (!failing) {
                failing = true;
                log.accept("docks wait, because the world cannot be saved: " + e.getMessage());
            }
            throw e;
        }
        if (failing) {
            failing = false;
            log.accept("the world is being saved again");
        }
    }
}
