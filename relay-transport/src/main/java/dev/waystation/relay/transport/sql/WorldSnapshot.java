package dev.waystation.relay.transport.sql;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.WorldPolicy;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.policy.PolicyFormat;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that is stored of a world, as of one moment.
 *
 * @param settings these include the hub's private keys
 * @param hubRunning whether a hub had the world then; false for one that was read from a backup
 * @param reports each player's last
 */
public record WorldSnapshot(
        Entry ledger,
        List<Sighting> sightings,
        Map<String, String> settings,
        boolean hubRunning,
        List<CraftReport> reports) {
    public WorldSnapshot(Entry ledger, List<Sighting> sightings, Map<String, String> settings, boolean hubRunning) {
        this(ledger, sightings, settings, hubRunning, List.of());
    }

    public WorldSnapshot {
        reports = List.copyOf(reports);
        sightings = List.copyOf(sightings);
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /**
     * Who may join, and when the world is backed up.
     *
     * @throws IOException if those settings are damaged
     */
    public WorldPolicy policy() throws IOException {
        return PolicyFormat.read(settings);
    }

    @Override
    public String toString() {
        return "world at revision %s with %s players and %s docks"
                .formatted(
                        ledger.revision(),
                        ledger.accounts().size(),
                        ledger.docks().size());
    }
}
