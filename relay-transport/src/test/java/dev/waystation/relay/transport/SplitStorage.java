package dev.waystation.relay.transport;

import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A world whose ledger is kept apart from the rest, so that a test can slow it, break it or swap it. */
class SplitStorage implements WorldStorage {
    private final LedgerStorage ledger;
    private final WorldStorage rest;

    SplitStorage(LedgerStorage ledger, WorldStorage rest) {
        this.ledger = ledger;
        this.rest = rest;
    }

    @Override
    public Entry load() throws IOException {
        return ledger.load();
    }

    @Override
    public void commit(Entry entry) throws IOException {
        ledger.commit(entry);
    }

    @Override
    public Map<String, String> settings() throws IOException {
        return rest.settings();
    }

    @Override
    public void putSettings(Map<String, String> settings) throws IOException {
        rest.putSettings(settings);
    }

    @Override
    public List<Sighting> sightings() throws IOException {
        return rest.sightings();
    }

    @Override
    public void putSightings(List<Sighting> sightings) throws IOException {
        rest.putSightings(sightings);
    }

    @Override
    public void close() {}
}
