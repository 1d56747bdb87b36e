package dev.waystation.relay.internal.custody;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.Chip;
import dev.waystation.relay.DockWorld;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.internal.custody.CustodyState.Held;
import dev.waystation.relay.internal.custody.CustodyState.Pending;
import dev.waystation.relay.internal.ledger.DockRecords;
import dev.waystation.relay.internal.session.HubSession;
import dev.waystation.relay.internal.settings.Tuning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a craft changes hands, on the player's side. A move changes the world, is saved with it, and only then goes to the
 * hub; it is taken back if the hub rejects it, and no other is made until then. So each craft has exactly one holder.
 */
public final class Custody<C> {
    public final DockWorld<C> world;
    public final CargoCodec<C> codec;
    public final HubSession session;

    public final CustodyState state;
    private final String worldName;
    private final LongSupplier moveIds;
    private final List<Chip> chips = new ArrayList<>();
    private final Set<Long> reportedUnreadable = new HashSet<>();
    private boolean saved = true;
    private boolean sent;
    private boolean saveFailing;

    public Custody(
            DockWorld<C> world, RelayLink link, String handle, Tuning settings, LongSupplier moveIds, boolean afresh) {
        CustodyState loaded = CustodyStateFormat.decode(world.savedRelayState());
        if (afresh && !loaded.newGame) {
            throw new IllegalArgumentException("only a new game can start afresh, and this world has been played");
        }
        this.world = world;
        this.worldName = link.world();
        this.state = loaded;
        this.moveIds = moveIds;
        this.codec = new CargoCodec<>(world, settings, link.owner());
        this.session = new HubSession(link, settings, () -> loaded.hello(handle, afresh, saved));
        Refusal foreign = loaded.refusalFor(link.owner(), worldName);
        if (foreign != null) {
            session.end(foreign);
        }
    }

    /** The docks, if they show everything that this world has done, so that it is safe to act on them. */
    @Nullable
    public List<DockSnapshot> settledDocks() {
        Docks docks = session.docks();
        return docks != null && session.idle() && state.pending == null && docks.lastMove() == state.settledMove
                ? docks.docks()
                : null;
    }

    /** What a checkpoint would store beside the world now. */
    public byte[] relayState() throws IOException {
        noteWelcome();
        return CustodyStateFormat.encode(state);
    }

    /** A save is bound only once a hub has accepted it, so that one which was refused is still good where it belongs. */
    private void noteWelcome() {
        if (session.greetings() > 0) {
            state.owner = session.me();
            state.world = worldName.isEmpty() ? state.world : worldName;
            state.moveFloor = Math.max(state.moveFloor, session.moveFloor());
            state.newGame &= session.hasStartAt() && state.settledMove == 0 && state.pending == null;
        }
    }

    /** The id of the stack that this world holds for a dock; 0 if it has none. */
    public long stackId(DockRecord record) {
        Held held = state.held.get(record.id());
        return held == null ? 0 : held.stackId();
    }

    public boolean isShared(long craftId) {
        return craftId != 0 && state.held.values().stream().anyMatch(held -> held.stackId() == craftId);
    }

    public void hold(DockRecord record, long stackId) {
        state.held.put(record.id(), new Held(record.epoch(), stackId));
    }

    public long adopt(C craft) {
        long id = world.adopt(craft);
        // The id was free, so a stack that had it is gone, and the newcomer must not pass for it.
        state.held.replaceAll((dock, held) -> held.stackId() == id ? new Held(held.epoch(), 0) : held);
        return id;
    }

    /** The craft at this world's time, or null, with one chip per dock, if the game cannot read it. */
    @Nullable
    public C unpack(DockRecord record, Cargo cargo) {
        return unpack(record.id(), handleOfOther(record), cargo);
    }

    private @Nullable C unpack(long dockId, String handle, Cargo cargo) {
        try {
            return codec.unpack(cargo);
        } catch (IOException | RuntimeException e) {
            // The bytes come from another player, so whatever they make a decoder throw must not end this game.
            if (reportedUnreadable.add(dockId)) {
                chips.add(new Chip(
                        Chip.Kind.UNREADABLE_CRAFT,
                        handle,
                        "A craft could not be read, and is being kept: "
                                + Printable.escape(String.valueOf(e.getMessage()))));
            }
            return null;
        }
    }

    /** Starts describing a change that has just been made to the world. */
    public MoveBuilder move(Move.Kind kind, DockRecord record) {
        return new MoveBuilder(kind, record);
    }

    public void note(DockRecord record, Command.Step step) {
        session.tell(new Command.Note(record.id(), record.epoch(), step, world.now()));
    }

    public void raise(Chip.Kind kind, DockRecord record, String detail) {
        chips.add(new Chip(kind, handleOfOther(record), detail));
    }

    public String handleOfOther(DockRecord record) {
        return session.others.handle(record.other(session.me()));
    }

    public void raise(Chip chip) {
        chips.add(chip);
    }

    public List<Chip> takeChips() {
        List<Chip> raised = List.copyOf(chips);
        chips.clear();
        return raised;
    }

    /** Brings the world level with what the hub has said so far. */
    public void catchUp() {
        advance();
        dropStaleStacks();
        if (settledDocks() != null && session.takeRecovered()) {
            chips.add(new Chip(
                    Chip.Kind.WORLD_RESTORED, "", "The shared world was behind your save, and has caught up with it."));
            trySaving(); // The hub has no copy of a stack that it has only now heard of.
        }
    }

    /** Drops the stacks that changed hands while this world was not looking. Comes before any other move. */
    public void dropStaleStacks() {
        List<DockSnapshot> all = state.held.isEmpty() ? null : settledDocks();
        if (all != null) {
            state.matchStacks(all);
        }
        for (long dockId : List.copyOf(state.held.keySet())) {
            List<DockSnapshot> docks = settledDocks();
            Held held = state.held.get(dockId);
            if (docks == null || held == null) {
                return;
            }
            docks.stream()
                    .map(DockSnapshot::record)
                    .filter(record -> record.id() == dockId && record.epoch() > held.epoch())
                    .findFirst()
                    .ifPresent(record -> {
                        removeIfPresent(held.stackId());
                        state.held.remove(dockId);
                        move(Move.Kind.DROP_STALE, record).commit();
                    });
        }
    }

    /** Saves the world, and refreshes the hub's copy of each shared stack. */
    public void checkpoint() throws IOException {
        world.checkpoint(relayState());
        saved = true;
        saveFailing = false;
        Pending pending = state.pending;
        if (pending != null && !sent && session.docks() != null) {
            send(pending);
        }
        // A copy must never overtake the move that it shows, and that move brings its own.
        new TreeMap<>(state.held).forEach((dockId, held) -> {
            if (pending == null || pending.move().dockId() != dockId) {
                session.tell(new Command.KeepCopy(dockId, held.epoch(), codec.packById(held.stackId())));
            }
        });
    }

    /** Takes the pending move as far as it can go now. */
    private void advance() {
        Pending pending = state.pending;
        if (pending == null || (!saved && !trySaving())) {
            return;
        }
        Docks before = session.docks();
        // With no call waiting, a move that was sent and is not the last has gone with a restored backup.
        if ((!sent || session.idle())
                && before != null
                && before.lastMove() != pending.move().id()) {
            send(pending);
        }
        Docks docks = session.docks();
        if (docks != null && docks.lastMove() == pending.move().id()) {
            settle(pending, docks);
        }
    }

    private void send(Pending pending) {
        if (!saved) {
            // After a crash, the hub and the older save would both hold the craft.
            throw new IllegalStateException(pending.move().kind() + " must be saved before the hub hears of it");
        }
        sent = true;
        session.tell(new Command.Commit(pending.move()));
    }

    private boolean trySaving() {
        try {
            checkpoint();
        } catch (IOException e) {
            if (!saveFailing) {
                chips.add(new Chip(
                        Chip.Kind.SAVE_FAILED,
                        "",
                        "Docking waits until the game can save: " + Printable.escape(String.valueOf(e.getMessage()))));
            }
            saveFailing = true;
        }
        return saved;
    }

    /** Needs no save of its own: after a crash the hub gives the same verdict on the same move. */
    private void settle(Pending pending, Docks docks) {
        boolean accepted = docks.lastMoveAccepted();
        Move move = pending.move();
        assert move.previous() == state.settledMove : "a world's moves form one chain";
        // A move out of a stack is rejected only because that was reclaimed, unless the ledger has been restored.
        // Then the id may also have gone to another dock, whose epoch says nothing of this one.
        DockRecord movedIn = state.pendingDock;
        boolean reclaimed = docks.docks().stream()
                .map(DockSnapshot::record)
                .filter(record -> movedIn == null || DockRecords.sameParties(record, movedIn))
                .anyMatch(record -> record.id() == move.dockId() && record.epoch() > move.epoch());
        if (!accepted && !undo(pending, reclaimed)) {
            return;
        }
        boolean stackEnded = switch (move.kind()) {
            case UNDOCK, RELEASE -> accepted || !reclaimed;
            case FUSE, TAKE_STACK -> !accepted;
            case HAND_OVER, LOSE_STACK -> true;
            case OFFER, ATTACH, TAKE_HOME, DROP_STALE -> false;
        };
        boolean gaveUp = stackEnded && pending.undoRemove() == 0;
        if (stackEnded) {
            state.held.remove(move.dockId());
        }
        // A move that was not sent in this run was settled, and announced, in an earlier one.
        if (accepted && sent && pending.chip() != null) {
            chips.add(pending.chip());
        }
        state.settle(move, accepted || (gaveUp && !reclaimed));
    }

    private boolean undo(Pending pending, boolean reclaimed) {
        // What left a reclaimed stack is in the copy that was granted. Otherwise this is the only one.
        Cargo cargo =
                pending.undoRestore() == null && !reclaimed ? pending.move().cargo() : pending.undoRestore();
        C restored = cargo == null ? null : unpack(pending.move().dockId(), "", cargo);
        if (cargo != null && restored == null) {
            return false;
        }
        boolean destroyedSince = pending.undoRemove() != 0 && !removeIfPresent(pending.undoRemove());
        if (restored != null && !destroyedSince) {
            adopt(restored);
        }
        return true;
    }

    private boolean removeIfPresent(long id) {
        boolean present = world.find(id).isPresent();
        if (present) {
            world.remove(id);
        }
        return present;
    }

    /** The details of a move, most of which most moves lack. */
    public final class MoveBuilder {
        private final Move.Kind kind;
        private final DockRecord record;
        private long craftId;
        private @Nullable Cargo cargo;
        private @Nullable Cargo undoRestore;
        private @Nullable Chip chip;

        private MoveBuilder(Move.Kind kind, DockRecord record) {
            this.kind = kind;
            this.record = record;
        }

        /** The craft that the move put into the world, and that a rejection takes out again. */
        public MoveBuilder made(long id) {
            craftId = id;
            return this;
        }

        public MoveBuilder carrying(Cargo craft) {
            cargo = craft;
            return this;
        }

        public MoveBuilder orRestore(Cargo craft) {
            undoRestore = craft;
            return this;
        }

        public MoveBuilder announcing(Chip.Kind news) {
            chip = new Chip(news, handleOfOther(record), "");
            return this;
        }

        public void commit() {
            if (state.pending != null) {
                // Overwriting that move would lose the only record of how to take it back.
                throw new IllegalStateException(kind + " was made while an earlier move awaits the hub's verdict");
            }
            noteWelcome();
            long id = state.nextMoveId(moveIds.getAsLong());
            boolean holding = kind == Move.Kind.FUSE || kind == Move.Kind.TAKE_STACK;
            state.pendingDock = holding ? DockRecords.active(record, craftId) : record;
            state.pending = new Pending(
                    new Move(id, state.settledMove, kind, record.id(), record.epoch(), craftId, cargo),
                    craftId,
                    undoRestore,
                    chip);
            saved = false;
            sent = false;
            advance();
        }
    }
}
