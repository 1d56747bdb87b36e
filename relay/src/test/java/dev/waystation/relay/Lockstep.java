package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.DockLedger;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Takes the delay out of a venue, so that it gives the step-by-step results of the recordings. Every message really
 * crosses the link; a player merely waits for all that is due to them before finding that nothing more has come.
 */
final class Lockstep implements Venue {
    private final Venue venue;
    private final List<Link> links = new ArrayList<>();
    private final Map<String, CraftReport> reports = new HashMap<>();
    private final Set<String> everyone = new HashSet<>();
    private final Set<String> live = new HashSet<>();
    private List<DockSnapshot> docksAfterLastCall = List.of();

    Lockstep(Venue venue) {
        this.venue = venue;
    }

    @Override
    public String ownerOf(String name) {
        return venue.ownerOf(name);
    }

    @Override
    public void open(LedgerStorage storage) throws IOException {
        venue.open(storage);
        reports.clear();
        live.clear();
        for (Link link : links) {
            link.tap.reports.clear();
            link.tap.roster.clear();
            link.tap.awaitWhoIsThere();
        }
    }

    @Override
    public RelayLink connect(String owner) {
        Link link = new Link(new Tap(venue.connect(owner)));
        link.tap.awaitWhoIsThere();
        links.add(link);
        everyone.add(owner);
        return link;
    }

    @Override
    public DockLedger ledger() {
        return venue.ledger();
    }

    @Override
    public Optional<Instant> frontier() {
        return venue.frontier();
    }

    @Override
    public void close() throws IOException {
        venue.close();
    }

    private void settle() {
        List<DockSnapshot> docks = ledger().fullRecords();
        for (Link link : links) {
            if (live.contains(link.owner())) {
                if (!docks.equals(docksAfterLastCall)) {
                    // The hub's own calls reach a player with the refresh that the relay sends every second.
                    link.tap.link.send(new PlayerMessage.Refresh(link.tap.docks.revision()));
                }
                link.tap.until("the news for " + link.owner(), () -> link.hasSeen(docks));
            }
        }
        docksAfterLastCall = docks;
    }

    private static DockSnapshot shared(DockSnapshot dock) {
        Set<DockSnapshot.Flag> stored = new HashSet<>(dock.flags());
        stored.remove(DockSnapshot.Flag.LATCH_NOTICE);
        return new DockSnapshot(dock.record(), stored, dock.parked(), null, dock.partedAt());
    }

    private final class Link implements RelayLink {
        private final Tap tap;

        Link(Tap tap) {
            this.tap = tap;
        }

        @Override
        public String owner() {
            return tap.owner();
        }

        @Override
        public void send(PlayerMessage message) {
            if (message instanceof PlayerMessage.Call call) {
                if (tap.call(call).refusal() == null && call.command() instanceof Command.Hello) {
                    live.add(owner());
                }
                docksAfterLastCall = ledger().fullRecords();
            } else {
                tap.link.send(message);
                if (message instanceof PlayerMessage.Report report) {
                    reports.put(owner(), report.report());
                }
            }
            settle();
        }

        @Override
        public HubMessage poll() {
            settle();
            return tap.messages.poll();
        }

        @Override
        public void close() {
            tap.link.close();
            if (links.remove(this)) {
                live.remove(owner());
                settle();
            }
        }

        boolean hasSeen(List<DockSnapshot> docks) {
            List<DockSnapshot> mine = docks.stream()
                    .filter(dock -> dock.record().involves(owner())
                            || (!dock.record().phase().isKnown() && dock.parked() == null))
                    .map(Lockstep::shared)
                    .toList();
            return mine.equals(tap.docks.docks().stream().map(Lockstep::shared).toList())
                    && everyone.stream().filter(other -> !other.equals(owner())).allMatch(this::hasSeen);
        }

        private boolean hasSeen(String other) {
            return tap.seesLive(other) == live.contains(other)
                    && (!reports.containsKey(other) || reports.get(other).equals(tap.reports.get(other)));
        }
    }
}
