package dev.waystation.relay.transport.internal.hub;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.internal.transport.TransportLink;
import dev.waystation.relay.transport.KnownPlayer;
import dev.waystation.relay.transport.WorldPolicy;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.hub.IdleTracker.Commitment;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Network;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The players who are logged in, and what passes between them. The network's thread and the ledger worker's both call it, and
 * nothing blocks under its lock. Reports go straight to the hub's store; calls wait for the ledger worker.
 */
public final class PlayerRegistry {
    private static final String REPLACED = "You have logged in from somewhere else.";
    private static final long ANNOUNCEMENT_NANOS = TimeUnit.MINUTES.toNanos(10);

    public final LedgerWorker worker;

    private final Network clock;

    private final Hub hub;
    private final Consumer<String> log;
    private volatile HubConfig config;

    @GuardedBy("this")
    private final PresenceTable presences = new PresenceTable();

    @GuardedBy("this")
    private final ReportCache reportCache = new ReportCache();

    @GuardedBy("this")
    private FrontierLimiter frontierLimiter;

    @GuardedBy("this")
    private final ReportStream stream;

    @GuardedBy("this")
    private final BatchScheduler scheduler;

    /** Every login, oldest first. An owner has several while the later ones wait for their hello to be accepted. */
    @GuardedBy("this")
    private final Set<PlayerSession> logins = new LinkedHashSet<>();

    /** Each owner's login whose hello has been accepted. */
    @GuardedBy("this")
    private final Map<String, PlayerSession> players = new HashMap<>();

    @GuardedBy("this")
    private WorldPolicy policy = new WorldPolicy(Set.of(), Set.of(), false, null);

    @GuardedBy("this")
    private byte @Nullable [] announcement;

    @GuardedBy("this")
    private long announcedAt;

    @GuardedBy("this")
    private long reportsReceived;

    /** The link of each owner's last login, so that an older one cannot take its place by reconnecting. */
    @GuardedBy("this")
    private final Map<String, Long> lastLinks = new HashMap<>();

    PlayerRegistry(Hub hub, List<Sighting> sightings, List<CraftReport> reports, Network clock, HubConfig options) {
        this.clock = clock;
        this.config = options;
        this.stream = new ReportStream(reportCache, clock.nanoTime());
        this.scheduler = new BatchScheduler(stream);
        this.log = options.log;
        this.worker = new LedgerWorker(hub, this, options);
        this.hub = hub;
        this.frontierLimiter = new FrontierLimiter(options.topWarp, options.frontierSpeed, clock.nanoTime());
        Set<String> known = hub.roster().stream().map(Presence::owner).collect(Collectors.toSet());
        for (CraftReport report : reports) {
            if (known.contains(report.owner())) {
                hub.remember(report);
                reportCache.put(report.owner(), Wire.encode(new HubMessage.Report(report)));
            }
        }
        post(hub.roster());
        for (Sighting sighting : sightings) {
            PresenceTable.Row row = presences.row(sighting.owner());
            if (row != null) {
                row.seenAt = sighting.seenAt();
                row.clock = sighting.clock();
            }
        }
    }

    HubConfig config() {
        return config;
    }

    public synchronized void configure(HubConfig next) {
        if (next.topWarp != config.topWarp || next.frontierSpeed != config.frontierSpeed) {
            frontierLimiter = new FrontierLimiter(next.topWarp, next.frontierSpeed, clock.nanoTime());
        }
        config = next;
    }

    /**
     * Logs in a member who has proved to be this owner, or returns null if it was turned away. An earlier login stands
     * until this one's hello is accepted.
     */
    synchronized @Nullable PlayerSession logIn(MemberConnection connection, String owner, Login.Proof proof) {
        String refusal = refusalOf(owner).orElse(null);
        if (refusal != null) {
            log.accept("the key " + owner + " was refused, because it is "
                    + (policy.banned().contains(owner) ? "banned" : "not on the allow list"));
        } else if (proof.again() && lastLinks.getOrDefault(owner, proof.link()) != proof.link()) {
            refusal = REPLACED;
        } else if (presences.row(owner) == null && ownersBesides(owner) >= config.rosterSize) {
            refusal = "This world has " + config.rosterSize + " players on its roster, and takes no new ones.";
        }
        if (refusal != null) {
            connection.hangUp(Wire.encode(Wire.closed(refusal)));
            return null;
        }
        PlayerSession player = new PlayerSession(owner, connection, proof, clock.nanoTime());
        logins.add(player);
        scheduler.add(player);
        worker.admit(player);
        return player;
    }

    /** Why this player may not join, in words for them. */
    @GuardedBy("this")
    private Optional<String> refusalOf(String owner) {
        if (policy.banned().contains(owner)) {
            return Optional.of("The host has banned you from this world.");
        }
        return policy.allowListOnly() && !policy.allowed().contains(owner)
                ? Optional.of("This world admits only listed players. Ask its host to allow the key " + owner + ".")
                : Optional.empty();
    }

    /** Ends the logins that a new policy does not admit. */
    synchronized void enforce(WorldPolicy next) {
        policy = next;
        for (PlayerSession player : List.copyOf(logins)) {
            refusalOf(player.owner).ifPresent(words -> disconnect(player.owner, words));
        }
    }

    synchronized void disconnect(String owner, String words) {
        for (PlayerSession player : List.copyOf(logins)) {
            if (player.owner.equals(owner)) {
                end(player, Wire.closed(words));
            }
        }
    }

    /** The hub has removed this owner. */
    synchronized void forget(String owner) {
        disconnect(owner, "The host has removed you from this world.");
        presences.remove(owner);
        reportCache.remove(owner);
        stream.forget(owner);
        lastLinks.remove(owner);
    }

    synchronized void announce(String text) {
        announcement = Wire.encode(new HubMessage.Announcement(System.currentTimeMillis() ^ clock.nanoTime(), text));
        announcedAt = clock.nanoTime();
        players.values().forEach(this::passOnAnnouncement);
    }

    private synchronized void passOnAnnouncement(PlayerSession player) {
        if (announcement != null && player.readsLevel2 && clock.nanoTime() - announcedAt < ANNOUNCEMENT_NANOS) {
            player.downlink.announce(announcement);
        }
    }

    synchronized long reportsReceived() {
        return reportsReceived;
    }

    synchronized void receive(PlayerSession player, PlayerMessage message) {
        if (!isCurrent(player)) {
            return;
        }
        heard(player);
        if (!(message instanceof PlayerMessage.Report report)) {
            worker.pass(player, message);
        } else if (!report.report().owner().equals(player.owner)) {
            end(player, Wire.closed("Your game sent a report in another player's name."));
        } else if (player.row == null) {
            player.early = report.report();
        } else {
            report(player, player.row, report.report());
        }
    }

    synchronized void acknowledge(PlayerSession player, byte[] ack) throws MemberConnection.Misbehaviour {
        if (!player.downlink.acknowledge(ack)) {
            throw new MemberConnection.Misbehaviour("Your game acknowledged a batch that it had not read.");
        }
        if (Wire.is(Wire.ACK, ack)) {
            player.roundTripNanos = clock.nanoTime() - player.batchSentAt;
        }
    }

    synchronized long unacknowledgedNanos(PlayerSession player, long now) {
        return player.downlink.awaitsAck() ? now - player.batchSentAt : 0;
    }

    synchronized void reject(PlayerSession player, String words) {
        player.downlink.reject(words);
    }

    /** The member has gone. One that only went quiet stays logged in for as long as any silent player would. */
    synchronized void left(PlayerSession player, boolean wentQuiet) {
        if (wentQuiet && player.row != null && isCurrent(player)) {
            player.connected = false;
            scheduler.remove(player);
            worker.setAway(player, true);
        } else {
            remove(player);
        }
    }

    synchronized void removeAll() {
        List.copyOf(logins).forEach(this::remove);
    }

    /** Marks the silent as away, and drops those who have been silent too long and are not among the committed. */
    synchronized void sweep(Set<String> docked) {
        long now = clock.nanoTime();
        for (PlayerSession player : List.copyOf(logins)) {
            if (player.idle.isAway(now)) {
                worker.setAway(player, true);
                player.idle.reprieve(Commitment.of(player.row, docked.contains(player.owner), presences), now);
            }
            if (player.idle.isTooLong(now)) {
                long minutes = Duration.ofNanos(player.idle.nanos(now)).toMinutes();
                end(player, Wire.closed("You were dropped, because your game was silent for " + minutes + " minutes."));
            }
        }
    }

    /** Sends the batches that are due, and returns the nanoseconds until the next is. */
    synchronized long sendBatches() {
        return scheduler.send(clock.nanoTime());
    }

    synchronized boolean isCurrent(PlayerSession player) {
        return logins.contains(player);
    }

    /** The relay's hub has accepted a hello, so this login takes the place of its owner's earlier ones. */
    synchronized void greeted(
            PlayerSession player, TransportLink link, List<Presence> roster, HubMessage.Answer answer) {
        if (!isCurrent(player)) {
            return;
        }
        for (PlayerSession earlier :
                logins.stream().takeWhile(login -> !login.equals(player)).toList()) {
            if (earlier.owner.equals(player.owner)) {
                end(earlier, Wire.closed(REPLACED));
            }
        }
        players.put(player.owner, player);
        lastLinks.put(player.owner, player.linkId);
        post(roster);
        PresenceTable.Row row = Objects.requireNonNull(presences.row(player.owner));
        player.row = row;
        player.link = link;
        row.seenAt = Instant.now();
        player.downlink.follow(presences.follow(row), link, reportCache);
        player.downlink.add(answer);
        passOnAnnouncement(player);
        if (player.early != null) {
            report(player, row, player.early);
            player.early = null;
        }
    }

    synchronized void deliver(PlayerSession player, HubMessage message) {
        if (message instanceof HubMessage.Closed farewell) {
            end(player, farewell);
        } else {
            player.downlink.add(message);
        }
    }

    synchronized void post(List<Presence> roster) {
        for (Presence presence : roster) {
            PlayerSession player = players.get(presence.owner());
            presences.post(
                    presence, isHere(presence) && player != null && player.connected ? player.connection.member : 0);
        }
    }

    /** Every owner, in the order in which the hub learned of them. */
    public synchronized List<KnownPlayer> roster() {
        return presences.rows().stream().map(PresenceTable.Row::player).toList();
    }

    @GuardedBy("this")
    private void heard(PlayerSession player) {
        player.idle.heard(clock.nanoTime());
        worker.setAway(player, false);
        if (player.row != null) {
            player.row.seenAt = Instant.now();
        }
    }

    @GuardedBy("this")
    private void report(PlayerSession player, PresenceTable.Row row, CraftReport report) {
        TransportLink link = Objects.requireNonNull(player.link);
        byte[] line = Wire.encode(new HubMessage.Report(report));
        if (!reportCache.fits(player.owner, line)) {
            player.downlink.reject("report: the hub has no room for one so large");
        } else if (link.storeReport(report)) {
            reportCache.put(player.owner, line);
            stream.add(report);
            reportsReceived++;
            row.clock = report.subspaceTime();
            row.rendezvous = report.rendezvous();
            link.advanceFrontier(frontierLimiter.admit(report, hub.frontier().orElse(null), clock.nanoTime()));
        }
    }

    private static boolean isHere(Presence presence) {
        return presence.status() == Status.LIVE || presence.status() == Status.AWAY;
    }

    @GuardedBy("this")
    private long ownersBesides(String newcomer) {
        return presences.rows().size()
                + logins.stream()
                        .map(login -> login.owner)
                        .distinct()
                        .filter(owner -> !owner.equals(newcomer) && isUnknown(owner))
                        .count();
    }

    private synchronized boolean isUnknown(String owner) {
        return presences.row(owner) == null;
    }

    @GuardedBy("this")
    private void end(PlayerSession player, HubMessage.Closed farewell) {
        if (isCurrent(player) && player.connected) {
            player.connection.hangUp(Wire.encode(farewell));
        }
        remove(player);
    }

    @GuardedBy("this")
    private void remove(PlayerSession player) {
        if (logins.remove(player)) {
            players.remove(player.owner, player);
            scheduler.remove(player);
            worker.dismiss(player);
        }
    }
}
