package dev.waystation.relay.transport;

import dev.waystation.relay.hub.InMemoryStorage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Closing it changes nothing, so one hub after another can use it. */
final class InMemoryWorld implements WorldStorage {
    private final InMemoryStorage ledger = new InMemoryStorage();
    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, Sighting> sightings = new TreeMap<>();

    @Override
    public Entry load() {
        return ledger.load();
    }

    @Override
    public void commit(Entry entry) {
        ledger.commit(entry);
    }

    @Override
    public synchronized Map<String, String> settings() {
        return Map.copyOf(settings);
    }

    @Override
    public synchronized void putSettings(Map<String, String> changed) {
        settings.putAll(changed);
    }

    @Override
    public synchronized List<Sighting> sightings() {
        return List.copyOf(sightings.values());
    }

    @Override
    public synchronized void putSightings(List<Sighting> changed) {
        changed.forEach(sighting -> sightings.put(sighting.owner(), sighting));
    }

    @Override
    public void close() {}
}
