package dev.waystation.relay.internal.custody;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.protocol.relay.SaveManifest.SavedDock;
import dev.waystation.relay.Chip;
import dev.waystation.relay.internal.ledger.DockRecords;
import dev.waystation.relay.internal.ledger.MoveIds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a world's save must hold beside the world. {@link CustodyStateFormat} is its stored form. */
public final class CustodyState {
    /** How many docks are remembered besides those whose stack the world holds. */
    private static final int MAX_PAST_DOCKS = 32;

    /** A shared stack that this world holds. Its id is 0 once it is known to be gone. */
    public record Held(long epoch, long stackId) {}

    /**
     * A move that awaits the hub's verdict, and how to take it back.
     *
     * @param undoRemove the craft to remove if it is rejected, or 0
     * @param undoRestore the craft to bring back if it is rejected
     * @param chip what to tell the player if it is accepted
     */
    public record Pending(
            Move move,
            long undoRemove,
            @Nullable Cargo undoRestore,
            @Nullable Chip chip) {}

    /** One of this world's craft, and one of another player's. */
    public record Pair(long craftId, String owner, long ownersCraftId) {}

    public final NavigableMap<Long, Held> held = new TreeMap<>();
    public long settledMove;
    public @Nullable Pending pending;

    /** The craft that have lately come home, each with the stack that it left, and the sim time of that. */
    public final Map<Pair, Instant> arrivals = new LinkedHashMap<>();

    /** The pairs that found themselves on one spot after an arrival, and have yet to part. */
    public final Set<Pair> latches = new LinkedHashSet<>();

    /** Whose save this is, and in which world. Each is empty until a hub that knows it has accepted the save. */
    String owner = "";

    String world = "";
    public boolean newGame;
    long moveFloor;

    /** The last settled move in each recent dock, by the dock's id and oldest first. */
    final Map<Long, SavedDock> history = new LinkedHashMap<>();

    long lastOmitted;

    /** The dock of the pending move, unless 0.1.0 made that. */
    @Nullable
    DockRecord pendingDock;

    /** Why this save may not be played by that player in that world, or null if it may. */
    @Nullable
    Refusal refusalFor(String player, String worldName) {
        if (!world.isEmpty() && !worldName.isEmpty() && !world.equals(worldName)) {
            return new Refusal(
                    Refusal.Cause.FOREIGN_SAVE,
                    "This save belongs to another shared world. Join that one, or start a new game here.");
        }
        return owner.isEmpty() || owner.equals(player)
                ? null
                : new Refusal(
                        Refusal.Cause.FOREIGN_SAVE,
                        "This save belongs to another player's key. Put back the key file that it was played with, or start a new game.");
    }

    /** A pending move that is not yet saved is left unlisted, since a hub might take it as done. */
    Command.Hello hello(String handle, boolean afresh, boolean saved) {
        List<SavedDock> docks = new ArrayList<>(history.values());
        if (saved && pending != null && pendingDock != null) {
            docks.add(new SavedDock(
                    pendingDock, pending.move().id(), pending.move().kind()));
        }
        return new Command.Hello(
                handle,
                settledMove,
                pending == null ? 0 : pending.move().id(),
                new SaveManifest(newGame, afresh && newGame, moveFloor, lastOmitted, docks));
    }

    long nextMoveId(long random) {
        return MoveIds.of(Math.max(MoveIds.number(settledMove), moveFloor) + 1, random);
    }

    /** Ends the pending move, which is this one. It stands if the world is left as the move made it. */
    void settle(Move move, boolean stands) {
        SavedDock earlier = history.get(move.dockId());
        if (pendingDock == null) {
            lastOmitted = move.id();
        } else if (stands) {
            remember(new SavedDock(pendingDock, move.id(), move.kind()));
        } else if (earlier != null) {
            // Taking a move back changes the world too, in a way that only fits the ledger that rejected it.
            remember(new SavedDock(earlier.record(), move.id(), earlier.kind()));
        }
        settledMove = move.id();
        pending = null;
        pendingDock = null;
    }

    void remember(SavedDock dock) {
        history.remove(dock.record().id());
        history.put(dock.record().id(), dock);
        for (Iterator<SavedDock> oldest = history.values().iterator();
                history.size() > held.size() + MAX_PAST_DOCKS; ) {
            SavedDock past = oldest.next();
            if (!held.containsKey(past.record().id())) {
                lastOmitted = MoveIds.number(past.move()) > MoveIds.number(lastOmitted) ? past.move() : lastOmitted;
                oldest.remove();
            }
        }
    }

    /**
     * Ties each held stack to its record among these, which are all that the hub has for this player. A ledger that was
     * restored may have given the record a new id. A stack that has none is no longer shared.
     */
    void matchStacks(List<DockSnapshot> docks) {
        Map<Long, Held> before = new TreeMap<>(held);
        Map<Long, SavedDock> known = Map.copyOf(history);
        held.clear();
        before.forEach((id, stack) -> {
            SavedDock saved = known.get(id);
            docks.stream()
                    .map(DockSnapshot::record)
                    .filter(record ->
                            saved == null ? record.id() == id : DockRecords.sameParties(record, saved.record()))
                    .filter(record -> record.id() == id || record.isIn(DockPhase.ACTIVE))
                    .min(Comparator.comparing(record -> record.id() != id))
                    .ifPresent(record -> {
                        held.put(record.id(), stack);
                        if ((saved == null || record.id() != id) && record.epoch() == stack.epoch()) {
                            history.remove(id, saved);
                            history.put(record.id(), new SavedDock(record, settledMove, Move.Kind.TAKE_STACK));
                        }
                    });
        });
    }
}
