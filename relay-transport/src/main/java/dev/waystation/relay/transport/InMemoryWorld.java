package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.CraftReport;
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

    private final Map<String, CraftReport> reports = new TreeMap<>();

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
    public synchronized List<CraftReport> reports() {
        return List.copyOf(reports.values());
    }

    @Override
    public synchronized void putReports(List<CraftReport> changed) {
        changed.forEach(report -> reports.put(report.owner(), report));
    }

    @Override
    public synchronized void deletePlayer(String owner) {
        sightings.remove(owner);
        reports.remove(owner);
    }

    @Override
    public void close() {}
}
