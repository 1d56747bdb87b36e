package dev.waystation.relay;

import dev.waystation.relay.hub.DockLedger;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

final class InProcessVenue implements Venue {
    private final Map<String, Cable> cables = new HashMap<>();
    private Hub hub;

    @Override
    public String ownerOf(String name) {
        return name;
    }

    @Override
    public void open(LedgerStorage storage) throws IOException {
        hub = Hub.open(storage);
        cables.values().forEach(cable -> cable.plugInto(hub));
    }

    @Override
    public RelayLink connect(String owner) {
        Cable cable = new Cable(hub, owner) {
            @Override
            public void close() {
                cables.remove(owner, this);
                super.close();
            }
        };
        cables.put(owner, cable);
        return cable;
    }

    @Override
    public DockLedger ledger() {
        return hub.ledger();
    }

    @Override
    public Optional<Instant> frontier() {
        return hub.frontier();
    }

    @Override
    public void close() {}
}
