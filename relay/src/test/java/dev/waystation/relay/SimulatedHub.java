package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.relay.Faults.Broken;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** A hub whose writes fail, before or after they land, and whose process dies at any of them. */
final class SimulatedHub implements LedgerStorage {
    /** All that the host has been told, which a restore does not take back. */
    final List<Incident> incidents = new ArrayList<>();

    /** The parts that each dock's moves have carried. A restored ledger can give one id to two docks. */
    final Map<Long, Set<String>> partsByDock = new HashMap<>();

    private final List<Entry> backups = new ArrayList<>();
    private InMemoryStorage disk = new InMemoryStorage();
    private final Map<String, Cable> cables = new TreeMap<>();
    private final Map<Long, Move.Kind> kindsByMoveId = new HashMap<>();
    private final Faults faults;
    private final Runnable afterWrite;
    private Hub hub;

    SimulatedHub(Faults faults, Runnable afterWrite) {
        this.faults = faults;
        this.afterWrite = afterWrite;
        restart();
    }

    Cable connect(String owner) {
        Cable cable = new LossyCable(hub, owner, faults, this::deliver);
        cables.put(owner, cable);
        return cable;
    }

    void disconnect(String owner) {
        cables.remove(owner).close();
    }

    void backUp() {
        backups.add(disk.load());
    }

    boolean hasBackup() {
        return !backups.isEmpty();
    }

    /** Restores any backup. Later ones are of a history that is then given up. */
    void restore() {
        backups.subList(1 + faults.random.nextInt(backups.size()), backups.size())
                .clear();
        disk = new InMemoryStorage();
        disk.commit(backups.get(backups.size() - 1));
        restart();
    }

    /** Gives an order again until the hub has confirmed it, as a host would. */
    void order(ThrowingConsumer<Hub> order) {
        while (true) {
            try {
                order.accept(hub);
                return;
            } catch (Faults.HubCrash crash) {
                restart();
            } catch (IOException e) {
                faults.reached.add("order repeated");
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        }
    }

    void restart() {
        try {
            hub = Hub.open(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        cables.values().forEach(cable -> cable.plugInto(hub));
    }

    private void deliver(RelayLink socket, PlayerMessage message) {
        try {
            socket.send(
                    message instanceof PlayerMessage.Call call
                            ? new PlayerMessage.Call(call.number(), asRead(socket.owner(), call.command()))
                            : message);
        } catch (Faults.HubCrash crash) {
            restart();
        }
    }

    /** The rule against old saves is broken by telling the hub what it wants to hear. */
    private Command asRead(String owner, Command command) {
        if (command instanceof Command.Hello hello && faults.broken == Broken.REFUSING_AN_OLD_SAVE) {
            return load().accounts().stream()
                    .filter(account -> account.owner().equals(owner))
                    .map(account -> new Command.Hello(hello.handle(), account.lastMove(), 0))
                    .findFirst()
                    .orElse(hello);
        }
        if (command instanceof Command.Hello hello && faults.broken == Broken.NAMING_THE_SAVES_DOCKS) {
            return new Command.Hello(
                    hello.handle(),
                    hello.settledMove(),
                    hello.pendingMove(),
                    new SaveManifest(
                            hello.save().newGame(),
                            hello.save().afresh(),
                            hello.save().moveFloor(),
                            0,
                            List.of()));
        }
        if (command instanceof Command.Commit commit) {
            kindsByMoveId.put(commit.move().id(), commit.move().kind());
            if (commit.move().cargo() != null) {
                carried(commit.move().dockId(), ToyCraft.in(commit.move().cargo()));
            }
        }
        return command;
    }

    void carried(long dockId, ToyCraft craft) {
        partsByDock.computeIfAbsent(dockId, id -> new HashSet<>()).addAll(craft.names());
    }

    @Override
    public Entry load() {
        return disk.load();
    }

    @Override
    public void commit(Entry entry) throws IOException {
        if (faults.strikes("hub crashed before a write", 0.1)) {
            throw new Faults.HubCrash();
        }
        if (faults.strikes("write failed", 0.5)) {
            throw new IOException("nothing was written");
        }
        if (faults.broken == Broken.STORING_BEFORE_CONFIRMING && faults.strikes("write skipped", 1)) {
            return;
        }
        disk.commit(entry);
        incidents.addAll(entry.incidents());
        entry.incidents().forEach(incident -> faults.reached.add("incident " + incident.cause()));
        for (Account account : entry.accounts()) {
            Move.Kind kind = kindsByMoveId.get(account.lastMove());
            if (kind != null) {
                faults.reached.add(account.lastMoveAccepted() ? "move " + kind : "move rejected");
            }
        }
        afterWrite.run();
        if (faults.strikes("hub crashed after a write", 0.1)) {
            throw new Faults.HubCrash();
        }
        if (faults.strikes("write landed unconfirmed", 0.5)) {
            throw new IOException("written, but the confirmation was lost");
        }
    }
}
