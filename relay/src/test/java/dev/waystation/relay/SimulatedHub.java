package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.Faults.Broken;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** A hub whose writes fail, before or after they land, and whose process dies at any of them. */
final class SimulatedHub implements LedgerStorage {
    private final InMemoryStorage disk = new InMemoryStorage();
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
        if (command instanceof Command.Commit commit) {
            kindsByMoveId.put(commit.move().id(), commit.move().kind());
        }
        return command;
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
