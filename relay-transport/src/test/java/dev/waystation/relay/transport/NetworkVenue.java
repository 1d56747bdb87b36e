package dev.waystation.relay.transport;

import dev.waystation.relay.RelayLink;
import dev.waystation.relay.Venue;
import dev.waystation.relay.hub.DockLedger;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A hub and its players on real sockets and threads, all of whom reach the router at one address. */
final class NetworkVenue implements Venue {
    private static final Multiplayer<byte[]> GAME =
            Multiplayer.game("contract/1").build();
    private static final Map<String, Identity> BY_NAME = new HashMap<>();
    private static final Map<String, Identity> BY_OWNER = new HashMap<>();

    private final RouterAddress router;
    private final WorldStorage settings = WorldStorage.inMemory();
    private final List<NetworkLink> links = new ArrayList<>();
    private NetworkHub hub;

    NetworkVenue(RouterAddress router) {
        this.router = router;
    }

    @Override
    public String ownerOf(String name) {
        Identity identity = BY_NAME.computeIfAbsent(name, unused -> Identity.generate());
        BY_OWNER.put(identity.owner(), identity);
        return identity.owner();
    }

    @Override
    public void open(LedgerStorage ledger) throws IOException {
        if (hub != null) {
            hub.close();
        }
        hub = NetworkHub.start(GAME, router, new SplitStorage(ledger, settings), HubOptions.named("Contract"));
    }

    @Override
    public RelayLink connect(String owner) {
        NetworkLink link = NetworkLink.open(GAME, hub.invite(), BY_OWNER.get(owner));
        links.add(link);
        return link;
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
    public void close() throws IOException {
        links.forEach(NetworkLink::close);
        hub.close();
    }
}
