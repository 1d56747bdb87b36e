package dev.waystation.relay.transport;

import dev.waystation.relay.internal.transport.TransportLink;
import java.util.Objects;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.transport.Silence.Commitment;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.router.client.Network;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The players who are logged in, and what passes between them. The network's thread and the clerk's both call it, and
 * nothing blocks under its lock. Reports go straight to the hub's store; calls wait for the clerk.
 */
final class Switchboard {
    private static final String REPLACED = "You have logged in from somewhere else.";

    final Clerk clerk;

    private final Network clock;
    private final int rosterSize;
    private final Hub hub;

    @GuardedBy("this")
    private final Board board = new Board();

    @GuardedBy("this")
    private final ReportCache reportCache = new ReportCache();

    @GuardedBy("this")
    private final FrontierGuard frontierLimiter;

    @GuardedBy("this")
    private final Courier courier = new Courier();

    @GuardedBy("this")
    private final Map<String, Seat> seats = new HashMap<>();

    /** The link of each owner's last login, so that an older one cannot take its place by reconnecting. */
    @GuardedBy("this")
    private final Map<String, Long> lastLinks = new HashMap<>();

    Switchboard(Hub hub, List<Sighting> sightings, Network clock, HubConfig options) {
        this.clock = clock;
        this.rosterSize = options.rosterSize();
        this.clerk = new Clerk(hub, this);
        this.hub = hub;
        this.frontierLimiter = new FrontierGuard(options.topWarp(), clock.nanoTime());
        post(hub.roster());
        for (Sighting sighting : sightings) {
            Board.Row row = board.row(sighting.owner());
            if (row != null) {
                row.seenAt = sighting.seenAt();
                row.clock = sighting.clock();
            }
        }
    }

    /** Seats a member who has proved to be this owner, in place of any earlier login. Null if it was turned away. */
    synchronized @Nullable Seat seat(Caller caller, String owner, long link, boolean again) {
        if (again && lastLinks.getOrDefault(owner, link) != link) {
            caller.hangUp(Wire.encode(Wire.closed(REPLACED)));
            return null;
        }
        if (board.row(owner) == null && !seats.containsKey(owner) && owners() >= rosterSize) {
            caller.hangUp(Wire.encode(
                    Wire.closed("This world has " + rosterSize + " players on its roster, and takes no new ones.")));
            return null;
        }
        Seat earlier = seats.get(owner);
        if (earlier != null) {
            end(earlier, Wire.closed(REPLACED));
        }
        Seat seat = new Seat(owner, caller, clock.nanoTime());
        seats.put(owner, seat);
        lastLinks.put(owner, link);
        courier.add(seat);
        clerk.admit(seat);
        return seat;
    }

    synchronized void receive(Seat seat, PlayerMessage message) {
        if (!isSeated(seat)) {
            return;
        }
        heard(seat);
        if (!(message instanceof PlayerMessage.Report report)) {
            clerk.pass(seat, message);
        } else if (!report.report().owner().equals(seat.owner)) {
            end(seat, Wire.closed("Your game sent a report in another player's name."));
        } else if (seat.row == null) {
            seat.early = report.report();
        } else {
            report(seat, seat.row, report.report());
        }
    }

    synchronized void acknowledge(Seat seat, byte[] ack) throws Caller.Misbehaviour {
        if (!seat.feed.acknowledge(ack)) {
            throw new Caller.Misbehaviour("Your game acknowledged a batch that it had not read.");
        }
    }

    synchronized long unacknowledgedNanos(Seat seat, long now) {
        return seat.feed.awaitsAck() ? now - seat.batchSentAt : 0;
    }

    synchronized void reject(Seat seat, String words) {
        seat.feed.reject(words);
    }

    /** The member has gone. One that only went quiet keeps its seat for as long as any silent player would. */
    synchronized void left(Seat seat, boolean wentQuiet) {
        if (wentQuiet && seat.row != null && isSeated(seat)) {
            seat.connected = false;
            courier.remove(seat);
            clerk.setAway(seat, true);
        } else {
            vacate(seat);
        }
    }

    synchronized void vacateAll() {
        List.copyOf(seats.values()).forEach(this::vacate);
    }

    /** Marks the silent as away, and drops those who have been silent too long and are not among the committed. */
    synchronized void sweep(Set<String> docked) {
        long now = clock.nanoTime();
        for (Seat seat : List.copyOf(seats.values())) {
            if (seat.silence.isAway(now)) {
                clerk.setAway(seat, true);
                seat.silence.reprieve(Commitment.of(seat.row, docked.contains(seat.owner), board), now);
            }
            if (seat.silence.isTooLong(now)) {
                long minutes = Duration.ofNanos(seat.silence.nanos(now)).toMinutes();
                end(seat, Wire.closed("You were dropped, because your game was silent for " + minutes + " minutes."));
            }
        }
    }

    /** Sends the batches that are due, and returns the nanoseconds until the next is. */
    synchronized long sendBatches() {
        return courier.send(clock.nanoTime());
    }

    synchronized boolean isSeated(Seat seat) {
        return seat.equals(seats.get(seat.owner));
    }

    /** The relay's hub has answered a hello without refusing it. */
    synchronized void greeted(Seat seat, TransportLink link, List<Presence> roster, HubMessage.Answer answer) {
        post(roster);
        Board.Row row = board.row(seat.owner);
        if (row == null || !isHere(row.presence())) {
            seat.feed.add(answer); // The hub took the call for a repeat, and did not run it.
        } else if (isSeated(seat)) {
            seat.row = row;
            seat.link = link;
            row.seenAt = Instant.now();
            seat.feed.follow(board.follow(row), link, reportCache);
            seat.feed.add(answer);
            if (seat.early != null) {
                report(seat, row, seat.early);
                seat.early = null;
            }
        }
    }

    synchronized void deliver(Seat seat, HubMessage message) {
        if (message instanceof HubMessage.Closed farewell) {
            end(seat, farewell);
        } else {
            seat.feed.add(message);
        }
    }

    synchronized void post(List<Presence> roster) {
        for (Presence presence : roster) {
            Seat seat = seats.get(presence.owner());
            boolean here = isHere(presence);
            // Between a login and its hello the owner counts as offline. After a take-over, nobody is told so.
            if (here || seat == null || seat.row != null) {
                board.post(presence, here && seat != null && seat.connected ? seat.caller.member : 0);
            }
        }
    }

    /** Every owner, in the order in which the hub learned of them. */
    synchronized List<KnownPlayer> roster() {
        return board.rows().stream().map(Board.Row::player).toList();
    }

    @GuardedBy("this")
    private void heard(Seat seat) {
        seat.silence.heard(clock.nanoTime());
        clerk.setAway(seat, false);
        if (seat.row != null) {
            seat.row.seenAt = Instant.now();
        }
    }

    @GuardedBy("this")
    private void report(Seat seat, Board.Row row, CraftReport report) {
        TransportLink link = Objects.requireNonNull(seat.link);
        byte[] line = Wire.encode(new HubMessage.Report(report));
        if (!reportCache.fits(seat.owner, line)) {
            seat.feed.reject("report: the hub has no room for one so large");
        } else if (link.storeReport(report)) {
            reportCache.put(seat.owner, line);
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
        long owners = board.rows().size();
        for (String owner : seats.keySet()) {
            owners += board.row(owner) == null ? 1 : 0;
        }
        return owners;
    }

    @GuardedBy("this")
    private void end(Seat seat, HubMessage.Closed farewell) {
        if (isSeated(seat) && seat.connected) {
            seat.caller.hangUp(Wire.encode(farewell));
        }
        vacate(seat);
    }

    @GuardedBy("this")
    private void vacate(Seat seat) {
        if (seats.remove(seat.owner, seat)) {
            courier.remove(seat);
            clerk.dismiss(seat);
            if (board.row(seat.owner) == null) {
                lastLinks.remove(seat.owner);
            }
        }
    }
}
