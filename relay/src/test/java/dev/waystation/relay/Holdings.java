package dev.waystation.relay;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Move;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.custody.CustodyState.Pending;
import dev.waystation.relay.internal.custody.CustodyStateFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out from durable state alone which parts a world holds: a move counts once the hub has accepted it. */
final class Holdings {
    private Holdings() {}

    static Set<Long> staleStacks(CustodyState state, List<DockSnapshot> docks) {
        Set<Long> stale = new HashSet<>();
        for (DockSnapshot dock : docks) {
            CustodyState.Held held = state.held.get(dock.record().id());
            if (held != null && held.epoch() < dock.record().epoch()) {
                stale.add(held.stackId());
            }
        }
        return stale;
    }

    static List<String> of(String player, ToyWorld.Save save, LedgerStorage.Entry ledger) {
        CustodyState state = CustodyStateFormat.decode(save.relayState());
        Set<Long> notHeld = staleStacks(state, ledger.docks());
        List<String> parts = new ArrayList<>();
        Pending pending = state.pending;
        if (pending != null
                && ledger.accounts().stream()
                        .noneMatch(account -> account.owner().equals(player)
                                && account.lastMove() == pending.move().id()
                                && account.lastMoveAccepted())) {
            Move move = pending.move();
            boolean reclaimed = ledger.docks().stream()
                    .anyMatch(dock ->
                            dock.record().id() == move.dockId() && dock.record().epoch() > move.epoch());
            notHeld.add(pending.undoRemove());
            Cargo stillHeld = switch (move.kind()) {
                case OFFER, FUSE -> pending.undoRestore();
                case ATTACH -> reclaimed ? pending.undoRestore() : null;
                case UNDOCK, RELEASE, HAND_OVER -> reclaimed ? null : move.cargo();
                case TAKE_STACK, TAKE_HOME, LOSE_STACK, DROP_STALE -> null;
            };
            if (stillHeld != null) {
                parts.addAll(ToyCraft.in(stillHeld).names());
            }
        }
        save.fleet().stream()
                .filter(craft -> !notHeld.contains(craft.id()))
                .forEach(craft -> parts.addAll(craft.names()));
        return parts;
    }
}
