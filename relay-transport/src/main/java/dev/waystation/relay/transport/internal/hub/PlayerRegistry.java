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
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.hub.IdleTracker.Commitment;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Network;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The players who are logged in, and what passes between them. The network's thread and the ledger worker's both call it, and
 * nothing blocks under its lock. Reports go straight to the hub's store; calls wait for the ledger worker.
 */
public final class PlayerRegistry {
    private static final String REPLACED = "You have logged in from somewhere else.";

    public final LedgerWorker worker;

    private final Network clock;
    private final int rosterSize;
    private final Hub hub;

    @GuardedBy("this")
    private final PresenceTable presences = new PresenceTable();

    @GuardedBy("this")
    private final ReportCache reportCache = new ReportCache();

    @GuardedBy("this")
    private final FrontierLimiter frontierLimiter;

    @GuardedBy("this")
    private final BatchScheduler scheduler = new BatchScheduler();

    @GuardedBy("this")
    private final Map<String, PlayerSession> players = new HashMap<>();

    /** The link of each owner's last login, so that an older one cannot take its place by reconnecting. */
    @GuardedBy("this")
    private final Map<String, Long> lastLinks = new HashMap<>();

    PlayerRegistry(Hub hub, List<Sighting> sightings, Network clock, HubConfig options) {
        this.clock = clock;
        this.rosterSize = options.rosterSize();
        this.worker = new LedgerWorker(hub, this);
        this.hub = hub;
        this.frontierLimiter = new FrontierLimiter(options.topWarp(), clock.nanoTime());
        post(hub.roster());
        for (Sighting sighting : sightings) {
            PresenceTable.Row row = presences.row(sighting.owner());
            if (row != null) {
                row.seenAt = sighting.seenAt();
                row.clock = sighting.clock();
            }
        }
    }

    /** Logs in a member who has proved to be this owner, in place of any earlier login. Null if it was turned away. */
    synchronized @Nullable PlayerSession logIn(MemberConnection connection, String owner, long link, boolean again) {
        if (again && lastLinks.getOrDefault(owner, link) != link) {
            connection.hangUp(Wire.encode(Wire.closed(REPLACED)));
            return null;
        }
        if (presences.row(owner) == null && !players.containsKey(owner) && owners() >= rosterSize) {
            connection.hangUp(Wire.encode(
                    Wire.closed("This world has " + rosterSize + " players on its roster, and takes no new ones.")));
            return null;
        }
        PlayerSession earlier = players.get(owner);
        if (earlier != null) {
            end(earlier, Wire.closed(REPLACED));
        }
        PlayerSession player = new PlayerSession(owner, connection, clock.nanoTime());
        players.put(owner, player);
        lastLinks.put(owner, link);
        scheduler.add(player);
        worker.admit(player);
        return player;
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
        List.copyOf(players.values()).forEach(this::remove);
    }

    /** Marks the silent as away, and drops those who have been silent too long and are not among the committed. */
    synchronized void sweep(Set<String> docked) {
        long now = clock.nanoTime();
        for (PlayerSession player : List.copyOf(players.values())) {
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
        return player.equals(players.get(player.owner));
    }

    /** The relay's hub has answered a hello without refusing it. */
    synchronized void greeted(
            PlayerSession player, TransportLink link, List<Presence> roster, HubMessage.Answer answer) {
        post(roster);
        PresenceTable.Row row = presences.row(player.owner);
        if (row == null || !isHere(row.presence())) {
            player.downlink.add(answer); // The hub took the call for a repeat, and did not run it.
        } else if (isCurrent(player)) {
            player.row = row;
            player.link = link;
            row.seenAt = Instant.now();
            player.downlink.follow(presences.follow(row), link, reportCache);
            player.downlink.add(answer);
            if (player.early != null) {
                report(player, row, player.early);
                player.early = null;
            }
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
            boolean here = isHere(presence);
            // Between a login and its hello the owner counts as offline. After a take-over, nobody is told so.
            if (here || player == null || player.row != null) {
                presences.post(presence, here && player != null && player.connected ? player.connection.member : 0);
            }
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
            row.clock = report.subspaceTime();
            row.rendezvous = report.rendezvous();
            link.advanceFrontier(frontierLimiter.admit(report, hub.frontier().orElse(null), clock.nanoTime()));
        }
    }

    private static boolean isHere(Presence presence) {
        return presence.status() == Status.LIVE || presence.status() == Status.AWAY;
    }

    @GuardedBy("this")
    private long owners() {
        long owners = presences.rows().size();
        for (String owner : players.keySet()) {
            owners += presences.row(owner) == null ? 1 : 0;
        }
        return owners;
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
        if (players.remove(player.owner, player)) {
            scheduler.remove(player);
            worker.dismiss(player);
            if (presences.row(player.owner) == null) {
                lastLinks.remove(player.owner);
            }
        }
    }
}
