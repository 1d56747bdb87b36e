package dev.waystation.relay.transport.internal.hub;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.internal.transport.TransportLink;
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
 * for the disk. A player's pending work is the latest message of each kind, so nothing piles up while it does.
 */
public final class LedgerWorker {
    /** What the ledger worker has yet to do for one player. Guarded by the ledger worker's lock. */
    static final class Work {
        private final Map<Class<?>, PlayerMessage> messages = new LinkedHashMap<>();
        private boolean away;
        private boolean leaving;
        private boolean served;
    }

    private record Turn(PlayerSession player, List<PlayerMessage> messages, boolean away, boolean leaving) {}

    private final Hub hub;
    private final PlayerRegistry registry;
    private final HubConfig options;

    @GuardedBy("this")
    private final Set<PlayerSession> waiting = new LinkedHashSet<>();

    private final Map<PlayerSession, TransportLink> links = new LinkedHashMap<>();
    private final Set<PlayerSession> markedAway = new LinkedHashSet<>();

    LedgerWorker(Hub hub, PlayerRegistry registry, HubConfig options) {
        this.options = options;
        this.hub = hub;
        this.registry = registry;
    }

    synchronized void admit(PlayerSession player) {
        waiting.add(player);
        notifyAll();
    }

    synchronized void pass(PlayerSession player, PlayerMessage message) {
        player.work.messages.put(message.getClass(), message);
        admit(player);
    }

    synchronized void setAway(PlayerSession player, boolean away) {
        if (player.work.away != away && !player.work.leaving) {
            player.work.away = away;
            admit(player);
        }
    }

    /** What is pending is still done: the last call before leaving is often the copy of a stack. */
    synchronized void dismiss(PlayerSession player) {
        player.work.leaving = true;
        if (player.work.served) {
            admit(player);
        } else {
            waiting.remove(player);
        }
    }

    public synchronized void wake() {
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller's loop has more to check than this.
    public synchronized void awaitWork(long millis) throws InterruptedException {
        if (waiting.isEmpty()) {
            wait(millis);
        }
    }

    /** Serves the players that are waiting now, and blocks for as long as storage does. */
    void work() {
        Turn turn;
        for (int left = waitingCount(); left > 0 && (turn = nextTurn()) != null; left--) {
            serve(turn);
            registry.sendBatches();
        }
    }

    /** Passes on what has changed without any player's call, as by an order of the host's. */
    void refreshAll() {
        links.forEach(this::collect);
        registry.post(hub.roster());
        registry.sendBatches();
    }

    private synchronized int waitingCount() {
        return waiting.size();
    }

    private synchronized @Nullable Turn nextTurn() {
        Iterator<PlayerSession> players = waiting.iterator();
        if (!players.hasNext()) {
            return null;
        }
        PlayerSession player = players.next();
        players.remove();
        Work work = player.work;
        Turn turn = new Turn(player, new ArrayList<>(work.messages.values()), work.away, work.leaving);
        work.messages.clear();
        work.served = true;
        return turn;
    }

    private void serve(Turn turn) {
        PlayerSession player = turn.player;
        boolean rosterChanged = turn.leaving;
        TransportLink link = links.computeIfAbsent(player, unused -> (TransportLink) hub.connect(player.owner));
        boolean called = false;
        for (PlayerMessage message : turn.messages) {
            called |= message instanceof PlayerMessage.Call;
            send(player, link, message);
        }
        if (turn.leaving) {
            link.close();
            links.remove(player);
            markedAway.remove(player);
        } else {
            if ((turn.away ? markedAway.add(player) : markedAway.remove(player)) && link.isGreeted()) {
                hub.setAway(player.owner, turn.away);
                rosterChanged = true;
            }
            collect(player, link);
        }
        if (rosterChanged) {
            registry.post(hub.roster());
        }
        if (called) {
            links.forEach(this::collect); // A call can change another player's docks.
        }
    }

    private void send(PlayerSession player, TransportLink link, PlayerMessage message) {
        assert !(message instanceof PlayerMessage.Report) : "reports must not wait for the disk";
        HubMessage refusal = CargoLimit.refusal(message, hub.ledger());
        if (refusal != null) {
            registry.deliver(player, refusal);
            if (message instanceof PlayerMessage.Call call && call.command() instanceof Command.Commit commit) {
                link.moveDelayed(commit.move().dockId());
            }
            return;
        }
        boolean wasGreeted = link.isGreeted();
        link.send(message);
        HubMessage reply = link.pollExceptReports();
        if (reply instanceof HubMessage.Answer answer
                && answer.refusal() == null
                && isHello(message)
                && link.isGreeted()) {
            registry.greeted(player, link, hub.roster(), answer);
            if (!wasGreeted) {
                logLogin(player);
            }
        } else if (reply != null && isPersonal(reply)) {
            registry.deliver(player, reply);
        }
    }

    /** The one line that joins a player's handle, key and address. */
    private void logLogin(PlayerSession player) {
        int member = player.connection.member;
        String handle = hub.roster().stream()
                .filter(presence -> presence.owner().equals(player.owner))
                .map(HubMessage.Presence::handle)
                .findFirst()
                .orElse("");
        options.log.accept(Printable.quote(handle) + " has logged in with the key " + player.owner + " as member "
                + Integer.toUnsignedString(member)
                + options.addresses
                        .apply(member)
                        .map(address -> " from " + Printable.escape(address))
                        .orElse(""));
    }

    /** Presences are left out, because the roster sends them with their members. */
    private void collect(PlayerSession player, TransportLink link) {
        for (HubMessage next = link.pollExceptReports(); next != null; next = link.pollExceptReports()) {
            if (isPersonal(next)) {
                registry.deliver(player, next);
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
