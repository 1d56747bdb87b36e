package dev.waystation.relay.hub;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.internal.ledger.CommandHandler;
import dev.waystation.relay.internal.ledger.Journal;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The meeting point of one shared world. Safe on any thread, as are its links. Only what may write the ledger waits for
 * storage; reports, presences and reading do not. It calls no game code and pushes nothing, so a player who stops polling
 * delays nobody.
 */
public final class Hub {
    // Locks are taken in this order: the journal's, which is held through a write to the disk, this hub's, the store's.
    final Journal journal;
    final CommandHandler commands;
    final ReportStore store = new ReportStore();

    private final DockLedger ledger;

    @GuardedBy("this")
    private final Map<String, HubLink> links = new HashMap<>();

    private Hub(Journal journal) {
        this.journal = journal;
        this.commands = new CommandHandler(journal, this::isLive);
        this.ledger = new DockLedger(journal, commands.requests);
    }

    /** A hub that remembers nothing once it is gone. */
    public static Hub inMemory() {
        try {
            return open(new InMemoryStorage());
        } catch (IOException e) {
            throw new AssertionError("memory cannot fail to load", e);
        }
    }

    /**
     * A hub that carries on from what the storage holds. The caller closes the storage, after a last {@link #flush}.
     *
     * @throws IOException if the storage cannot be loaded
     */
    public static Hub open(LedgerStorage storage) throws IOException {
        return new Hub(new Journal(storage));
    }

    /**
     * Connects a player, closing any earlier link of theirs. A game in this process uses the link directly. A
     * transport proves who the player is, and then carries messages to and from it.
     *
     * @throws IllegalArgumentException if the owner has over 256 characters
     */
    public synchronized RelayLink connect(String owner) {
        Presence checked = presence(owner); // Refuses a name that no message could carry.
        HubLink link = new HubLink(this, checked.owner());
        HubLink earlier = links.get(owner);
        if (earlier != null) {
            earlier.end(new Refusal(Refusal.Cause.CLOSED, "You have logged in from somewhere else."));
        }
        links.put(owner, link);
        return link;
    }

    /** Marks a connected player as silent, or as back. The hub has no clock, so its transport decides. */
    public synchronized void setAway(String owner, boolean away) {
        HubLink link = links.get(owner);
        if (link != null && link.isAway() != away) {
            link.setAway(away);
            announce(owner);
        }
    }

    /** Takes an offline player's ghosts out of the sky. Their docks and parcels stay. */
    public synchronized void forget(String owner) {
        if (!isLive(owner)) {
            store.forget(owner);
            announce(owner);
        }
    }

    /** Every player who has ever joined, ordered by owner. */
    public synchronized List<Presence> roster() {
        return journal.owners().stream().map(this::presence).toList();
    }

    /** Each player's latest report, ordered by owner. */
    public List<CraftReport> reports() {
        return store.snapshot();
    }

    /** The latest time that anyone has reached. It never moves back. */
    public Optional<Instant> frontier() {
        return Optional.ofNullable(journal.frontier());
    }

    /**
     * Stores the frontier, which otherwise waits for the next change to the ledger. Blocks for as long as storage does.
     *
     * @throws IOException if the write was not confirmed
     */
    public void flush() throws IOException {
        journal.flush();
    }

    public DockLedger ledger() {
        return ledger;
    }

    synchronized Presence presence(String owner) {
        Account account = journal.account(owner);
        HubLink link = links.get(owner);
        Status status = store.latest(owner).isPresent() ? Status.OFFLINE : Status.FORGOTTEN;
        if (link != null && link.isGreeted()) {
            status = link.isAway() ? Status.AWAY : Status.LIVE;
        }
        return new Presence(owner, account == null ? "" : account.handle(), status);
    }

    synchronized void announce(String owner) {
        links.values().forEach(link -> link.presenceChanged(owner));
    }

    synchronized void disconnect(HubLink link) {
        links.remove(link.owner(), link);
        announce(link.owner());
    }

    private synchronized boolean isLive(String owner) {
        HubLink link = links.get(owner);
        return link != null && link.isGreeted();
    }
}
