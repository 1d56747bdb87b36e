package dev.waystation.relay.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.internal.transport.TransportLink;
import dev.waystation.relay.hub.Hub;
import dev.waystation.router.client.Network;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes players' calls to the relay's hub, and its answers back. It works on a thread of its own, because the hub waits
 * for the disk. A seat's tray holds the latest message of each kind, so nothing piles up while it does.
 */
final class Clerk {
    /** What the clerk has yet to do for one seat. Guarded by the clerk's lock. */
    static final class Tray {
        private final Map<Class<?>, PlayerMessage> messages = new LinkedHashMap<>();
        private boolean away;
        private boolean leaving;
        private boolean visited;
    }

    private record Visit(Seat seat, List<PlayerMessage> messages, boolean away, boolean leaving) {}

    private final Hub hub;
    private final Switchboard switchboard;

    @GuardedBy("this")
    private final Set<Seat> waiting = new LinkedHashSet<>();

    private final Map<Seat, TransportLink> links = new LinkedHashMap<>();
    private final Set<Seat> markedAway = new LinkedHashSet<>();

    Clerk(Hub hub, Switchboard switchboard) {
        this.hub = hub;
        this.switchboard = switchboard;
    }

    synchronized void admit(Seat seat) {
        waiting.add(seat);
        notifyAll();
    }

    synchronized void pass(Seat seat, PlayerMessage message) {
        seat.tray.messages.put(message.getClass(), message);
        admit(seat);
    }

    synchronized void setAway(Seat seat, boolean away) {
        if (seat.tray.away != away && !seat.tray.leaving) {
            seat.tray.away = away;
            admit(seat);
        }
    }

    /** What is in the tray is still done: the last call before leaving is often the copy of a stack. */
    synchronized void dismiss(Seat seat) {
        seat.tray.leaving = true;
        if (seat.tray.visited) {
            admit(seat);
        } else {
            waiting.remove(seat);
        }
    }

    synchronized void wake() {
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller's loop has more to check than this.
    synchronized void awaitWork(long millis) throws InterruptedException {
        if (waiting.isEmpty()) {
            wait(millis);
        }
    }

    /** Serves the seats that are waiting now, and blocks for as long as storage does. */
    void work() {
        Visit visit;
        for (int left = waitingCount(); left > 0 && (visit = nextVisit()) != null; left--) {
            serve(visit);
            switchboard.sendBatches();
        }
    }

    private synchronized int waitingCount() {
        return waiting.size();
    }

    private synchronized @Nullable Visit nextVisit() {
        Iterator<Seat> seats = waiting.iterator();
        if (!seats.hasNext()) {
            return null;
        }
        Seat seat = seats.next();
        seats.remove();
        Tray tray = seat.tray;
        Visit visit = new Visit(seat, new ArrayList<>(tray.messages.values()), tray.away, tray.leaving);
        tray.messages.clear();
        tray.visited = true;
        return visit;
    }

    private void serve(Visit visit) {
        Seat seat = visit.seat;
        boolean rosterChanged = !links.containsKey(seat) || visit.leaving;
        TransportLink link = links.computeIfAbsent(seat, unused -> (TransportLink) hub.connect(seat.owner));
        boolean called = false;
        for (PlayerMessage message : visit.messages) {
            called |= message instanceof PlayerMessage.Call;
            send(seat, link, message);
        }
        if (visit.leaving) {
            link.close();
            links.remove(seat);
            markedAway.remove(seat);
        } else {
            if ((visit.away ? markedAway.add(seat) : markedAway.remove(seat)) && switchboard.isSeated(seat)) {
                hub.setAway(seat.owner, visit.away);
                rosterChanged = true;
            }
            collect(seat, link);
        }
        if (rosterChanged) {
            switchboard.post(hub.roster());
        }
        if (called) {
            links.forEach(this::collect); // A call can change another player's docks.
        }
    }

    private void send(Seat seat, TransportLink link, PlayerMessage message) {
        assert !(message instanceof PlayerMessage.Report) : "reports must not wait for the disk";
        HubMessage refusal = CargoBound.refusal(message, hub.ledger());
        if (refusal != null) {
            switchboard.deliver(seat, refusal);
            return;
        }
        link.send(message);
        HubMessage reply = link.pollExceptReports();
        if (reply instanceof HubMessage.Answer answer && answer.refusal() == null && isHello(message)) {
            switchboard.greeted(seat, link, hub.roster(), answer);
        } else if (reply != null && isPersonal(reply)) {
            switchboard.deliver(seat, reply);
        }
    }

    /** Presences are left out, because the roster sends them with their members. */
    private void collect(Seat seat, TransportLink link) {
        for (HubMessage next = link.pollExceptReports(); next != null; next = link.pollExceptReports()) {
            if (isPersonal(next)) {
                switchboard.deliver(seat, next);
            }
        }
    }

    private static boolean isPersonal(HubMessage message) {
        return !(message instanceof HubMessage.Presence);
    }

    private static boolean isHello(PlayerMessage message) {
        return message instanceof PlayerMessage.Call call && call.command() instanceof Command.Hello;
    }
}
