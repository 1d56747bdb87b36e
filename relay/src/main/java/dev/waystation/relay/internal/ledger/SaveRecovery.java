package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.DockSnapshot.Parked;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.protocol.relay.SaveManifest.SavedDock;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Brings the ledger level with a save that is ahead of it, as after a restored backup. Each dock is put in the state that the
 * save's last move in it implies. One save cannot tell what the other player did next, so every such dock is also reported.
 */
final class SaveRecovery {
    private final LedgerRepair repair;
    private final Account account;
    private final Command.Hello hello;
    private final List<SavedDock> settled = new ArrayList<>();
    private @Nullable SavedDock pending;

    SaveRecovery(LedgerRepair repair, Account account, Command.Hello hello) {
        this.repair = repair;
        this.account = account;
        this.hello = hello;
        SaveManifest save = hello.save();
        for (SavedDock dock : save == null ? List.<SavedDock>of() : save.docks()) {
            DockRecord record = dock.record();
            if (record.isOwnedBy(account.owner()) == record.hasGuest(account.owner())) {
                continue;
            }
            if (dock.move() == hello.pendingMove()) {
                pending = dock;
            } else {
                settled.add(dock);
            }
        }
    }

    /** Whether the save's pending move rests on something that the ledger has no record of. */
    boolean pendingMoveIsAhead() {
        return pending != null && (repair.neverHad(pending.record()) || lacksGroundsFor(pending));
    }

    /** Returns the move that the account goes on from. */
    long recover() {
        Map<Long, DockRecord> affected = new TreeMap<>();
        SaveManifest save = hello.save();
        boolean incomplete = save == null || isNews(save.lastOmitted());
        if (incomplete) {
            repair.docksOf(account.owner())
                    .forEach(dock -> affected.put(dock.record().id(), dock.record()));
        }
        for (SavedDock dock : settled) {
            if (isNews(dock.move()) && !hasComeHome(dock.record())) {
                apply(dock);
            }
            if (isNews(dock.move()) || holdsStack(dock.kind())) {
                affected.put(dock.record().id(), asReported(dock));
            }
        }
        long last = hello.settledMove();
        if (pending != null) {
            affected.put(pending.record().id(), asReported(pending));
            last = takeAsDone(pending) ? pending.move() : last;
        }
        if (incomplete || !affected.isEmpty()) {
            repair.report(Incident.Cause.SAVE_AHEAD, account, List.copyOf(affected.values()), incomplete);
        }
        return last;
    }

    /**
     * Whether the save's latest move was rejected and left no trace. The game may yet crash back to a save in which that move is
     * pending, and must then get the same verdict, or it would not take its craft back.
     */
    boolean wasTakenBack(long move) {
        SaveManifest save = hello.save();
        return save != null
                && save.lastOmitted() != move
                && save.docks().stream().noneMatch(dock -> dock.move() == move);
    }

    /** The number up to which the ledger knows this save's moves. One from before a reset has none that count as news. */
    long lastKnownNumber() {
        SaveManifest save = hello.save();
        boolean sinceReset = save != null && save.moveFloor() >= account.moveFloor();
        return Math.max(MoveIds.number(account.lastMove()), sinceReset ? 0 : account.moveFloor());
    }

    private boolean isNews(long move) {
        long known = lastKnownNumber();
        return move != 0 && move != account.lastMove() && (known == 0 || MoveIds.number(move) > known);
    }

    /** A move that the ledger can still take is left for the player to send. Rejecting any other would undo what happened. */
    private boolean takeAsDone(SavedDock move) {
        boolean unknown = repair.find(move.record()) == null;
        if (hasComeHome(move.record()) && !holdsStack(move.kind())) {
            return true;
        }
        if (unknown && move.kind() == Move.Kind.OFFER) {
            repair.restore(move.record(), Set.of(), null);
            return false;
        }
        if (lacksGroundsFor(move) || (unknown && holdsStack(move.kind()))) {
            apply(move);
            return true;
        }
        return false;
    }

    /** None of these can come about while the ledger keeps every write. */
    private boolean lacksGroundsFor(SavedDock move) {
        DockSnapshot dock = repair.find(move.record());
        if (dock == null) {
            return move.kind() == Move.Kind.TAKE_HOME || hasComeHome(move.record());
        }
        DockRecord record = dock.record();
        boolean sameEpoch = record.epoch() == move.record().epoch();
        return record.epoch() < move.record().epoch()
                || switch (move.kind()) {
                    case OFFER -> record.isIn(DockPhase.ACTIVE);
                    case FUSE ->
                        sameEpoch && dock.parked() == null && !record.isIn(DockPhase.COOLDOWN) && record.stackId() == 0;
                    case TAKE_STACK -> sameEpoch && dock.parked() == null;
                    case TAKE_HOME -> dock.cargo(Leg.HOME) == null;
                    default -> false;
                };
    }

    private void apply(SavedDock saved) {
        DockRecord record = saved.record();
        DockSnapshot dock = repair.find(record);
        if (dock != null && dock.record().epoch() > record.epoch()) {
            return;
        }
        switch (saved.kind()) {
            case FUSE, ATTACH, TAKE_STACK ->
                repair.restore(DockRecords.active(record, record.stackId()), Set.of(), null);
            case OFFER -> {
                // If the owner's save has no such stack, their game says so, and the guest is told of the loss.
                if (dock == null || (dock.record().isIn(DockPhase.PENDING) && dock.parked() == null)) {
                    repair.restore(DockRecords.active(record, 0), Set.of(), null);
                }
            }
            case HAND_OVER ->
                changeHands(
                        dock,
                        new DockRecord(
                                record.id(),
                                record.guest(),
                                record.owner(),
                                record.stackId(),
                                DockPhase.ACTIVE,
                                record.epoch() + 1));
            case DROP_STALE -> {
                if (dock == null || dock.record().epoch() < record.epoch()) {
                    changeHands(dock, DockRecords.active(record, record.stackId()));
                }
            }
            case UNDOCK, RELEASE, LOSE_STACK -> {
                // The guest's own save deletes this, if the craft reached it.
                if (dock != null
                        && dock.cargo(Leg.HOME) == null
                        && !dock.record().isIn(DockPhase.COOLDOWN)) {
                    repair.restore(DockRecords.active(record, record.stackId()), Set.of(Flag.ABORTED), null);
                }
            }
            case TAKE_HOME -> {
                if (dock != null) {
                    repair.delete(dock);
                }
            }
        }
    }

    /** The ledger's copy waits for the new owner, whose own save drops it if they have the stack already. */
    private void changeHands(@Nullable DockSnapshot dock, DockRecord after) {
        Cargo stack = dock == null ? null : RequestHandler.stackOf(dock);
        repair.restore(after, Set.of(), stack == null ? null : new Parked(Leg.TO_NEW_OWNER, stack));
    }

    /** Whether the guest's save has already shown that this dock is over. Its incident is the only trace of that. */
    private boolean hasComeHome(DockRecord saved) {
        return repair.before.incidents().stream()
                .filter(incident -> incident.cause() == Incident.Cause.SAVE_AHEAD
                        && !incident.owner().equals(account.owner()))
                .flatMap(incident -> incident.docks().stream())
                .anyMatch(dock -> dock.id() == saved.id()
                        && dock.isIn(DockPhase.COOLDOWN)
                        && DockRecords.sameParties(dock, saved));
    }

    private static DockRecord asReported(SavedDock saved) {
        DockRecord record = saved.record();
        return saved.kind() != Move.Kind.TAKE_HOME
                ? record
                : new DockRecord(
                        record.id(),
                        record.owner(),
                        record.guest(),
                        record.stackId(),
                        DockPhase.COOLDOWN,
                        record.epoch());
    }

    private static boolean holdsStack(Move.Kind kind) {
        return kind == Move.Kind.FUSE || kind == Move.Kind.ATTACH || kind == Move.Kind.TAKE_STACK;
    }
}
