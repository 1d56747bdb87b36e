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
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    final String world;
    private final DockLedger ledger;

    /** The links whose hello has been accepted. */
    @GuardedBy("this")
    private final Map<String, HubLink> links = new HashMap<>();

    /** The links that have yet to be accepted, oldest first. They disturb nobody until they are. */
    @GuardedBy("this")
    private final Set<HubLink> candidates = new LinkedHashSet<>();

    private Hub(Journal journal, String world) {
        this.world = world;
        this.journal = journal;
        this.commands = new CommandHandler(journal, this::isLive);
        this.ledger = new DockLedger(journal, commands);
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
        return open(storage, "");
    }

    /**
     * As {@link #open(LedgerStorage)}, for a world with a lasting name. Saves are bound to that name, and are refused by a hub
     * that has another.
     */
    public static Hub open(LedgerStorage storage, String world) throws IOException {
        return new Hub(new Journal(storage), world);
    }

    /**
     * Connects a player. Any earlier link of theirs is closed once this one's hello is accepted. A game in this process uses
     * the link directly. A transport proves who the player is, and then carries messages to and from it.
     *
     * @throws IllegalArgumentException if the owner has over 256 characters
     */
    public synchronized RelayLink connect(String owner) {
        Presence checked = presence(owner); // Refuses a name that no message could carry.
        HubLink link = new HubLink(this, checked.owner());
        candidates.add(link);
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

    /** Puts an offline player's ghosts back in the sky, as a transport does with the reports that it has stored. */
    public synchronized void remember(CraftReport report) {
        if (!isLive(report.owner()) && store.report(report)) {
            announce(report.owner());
        }
    }

    /** Ends every link of this player's, with these words for them. */
    public synchronized void disconnect(String owner, String words) {
        endLinks(owner, null, words);
    }

    /**
     * Gives up a player's save, as {@link dev.waystation.relay.Relay#startAfresh} does, and ends their session. The next save
     * or new game that they bring is taken. Blocks for as long as storage does.
     *
     * @return false if there is no such player
     * @throws IOException if the write was not confirmed
     */
    public boolean reset(String owner) throws IOException {
        synchronized (journal) {
            disconnect(owner, "The host has reset you. You can join again with a new game.");
            return commands.accounts.reset(owner);
        }
    }

    /**
     * As {@link #reset}, and also takes the player off the roster and their ghosts out of the sky. Their craft that the hub
     * holds, or that ride with others, are discarded.
     */
    public boolean remove(String owner) throws IOException {
        synchronized (journal) {
            disconnect(owner, "The host has removed you from this world.");
            boolean removed = commands.accounts.remove(owner);
            forget(owner);
            return removed;
        }
    }

    /**
     * Lets a guest reclaim from an owner who is present, once an undock has waited this long. The hub has no clock, so its
     * transport calls this about once a second.
     *
     * @param nowNanos a monotonic clock, such as {@link System#nanoTime}
     */
    public void expireUndocks(long nowNanos, Duration limit) {
        commands.deadlines.expireUndocks(journal.state(), nowNanos, TimeUnit.NANOSECONDS.convert(limit));
    }

    /** Every player who has ever joined, ordered by owner. */
    public synchronized List<Presence> roster() {
        return journal.owners().stream().map(this::presence).toList();
    }

    /** Each player's latest report, ordered by owner. */
    public List<CraftReport> reports() {
        return store.snapshot();
    }

    /** Follows the reports that come after this call. Close it when it is no longer read. */
    public ReportStore.Subscription subscribe() {
        return store.subscribe();
    }

    /**
     * Moves the frontier to this time, forward or back, and stores it. A player whose clock is ahead moves it on again.
     *
     * @throws IOException if the write was not confirmed
     */
    public void setFrontier(Instant time) throws IOException {
        journal.setFrontier(time);
    }

    /** The latest time that anyone has reached. Only {@link #setFrontier} moves it back. */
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
        if (link != null) {
            status = link.isAway() ? Status.AWAY : Status.LIVE;
        }
        return new Presence(owner, account == null ? "" : account.handle(), status);
    }

    synchronized void announce(String owner) {
        links.values().forEach(link -> link.presenceChanged(owner));
    }

    /** The link's hello has been accepted, so it takes the place of its player's earlier ones. */
    synchronized void admit(HubLink link) {
        if (candidates.contains(link)) {
            endLinks(link.owner(), link, "You have logged in from somewhere else.");
            candidates.remove(link);
            links.put(link.owner(), link);
        }
        announce(link.owner());
    }

    synchronized void closed(HubLink link) {
        candidates.remove(link);
        if (links.remove(link.owner(), link)) {
            announce(link.owner());
        }
    }

    @GuardedBy("this")
    private void endLinks(String owner, @Nullable HubLink madeBefore, String words) {
        Stream.concat(Stream.ofNullable(links.get(owner)), candidates.stream())
                .filter(link -> link.owner().equals(owner))
                .takeWhile(link -> !link.equals(madeBefore))
                .toList()
                .forEach(link -> link.end(new Refusal(Refusal.Cause.CLOSED, words)));
    }

    private synchronized boolean isLive(String owner) {
        return links.containsKey(owner);
    }
}
