package dev.waystation.relay.hub;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides players' commands. Called under the hub's lock. */
final class DockDesk {
    /** Half of what one message holds, leaving room for seeded records. */
    private static final int MAX_DOCKS_PER_PLAYER = HubMessage.Docks.MAX_DOCKS / 2;

    /** The parts of an answer that depend on the command. */
    record Verdict(@Nullable Refusal refusal, @Nullable Instant startAt) {
        static final Verdict DONE = new Verdict(null, null);

        static Verdict refused(Cause cause, String words) {
            return new Verdict(new Refusal(cause, words), null);
        }
    }

    private final Journal journal;
    private final Predicate<String> live;
    /** The latches that have refused a claim, each with the player who is still owed its chip. */
    private final Map<Long, Optional<String>> latchNotices = new HashMap<>();

    DockDesk(Journal journal, Predicate<String> live) {
        this.journal = journal;
        this.live = live;
    }

    Verdict decide(String player, Command command) throws IOException {
        journal.resolveDoubt();
        if (command instanceof Command.Hello hello) {
            return hello(player, hello);
        } else if (command instanceof Command.Claim claim) {
            return claim(player, claim);
        } else if (command instanceof Command.Request request) {
            return request(player, request);
        } else if (command instanceof Command.Commit commit) {
            return commit(player, commit.move());
        } else if (command instanceof Command.KeepCopy copy) {
            edit(copy.dockId(), draft -> draft.apply(player, copy));
        } else if (command instanceof Command.Note note && note.step() == Command.Step.SAW_LATCH) {
            latchNotices.replace(note.dockId(), Optional.of(player), Optional.empty());
        } else if (command instanceof Command.Note note) {
            edit(note.dockId(), draft -> draft.apply(player, note));
        }
        return Verdict.DONE;
    }

    /** What a player's agent needs: its own docks, and records of an unknown phase that anyone may retire. */
    List<DockSnapshot> docksFor(String player) {
        return journal.docks()
                .filter(dock -> involves(dock.record(), player)
                        || (!dock.record().phase().isKnown() && dock.parked() == null))
                .limit(HubMessage.Docks.MAX_DOCKS)
                .map(dock -> new DockDraft(dock)
                        .set(
                                Flag.LATCH_NOTICE,
                                Optional.of(player)
                                        .equals(latchNotices.get(dock.record().id())))
                        .withoutCopy())
                .toList();
    }

    private Verdict hello(String player, Command.Hello hello) throws IOException {
        Account known = journal.account(player);
        boolean hasMoved = known != null && known.lastMove() != 0;
        if (known != null
                && hasMoved
                && known.lastMove() != hello.settledMove()
                && known.lastMove() != hello.pendingMove()) {
            return staleSave();
        }
        Account account = known != null && hasMoved
                ? new Account(player, hello.handle(), known.lastMove(), known.lastMoveAccepted())
                : new Account(player, hello.handle(), hello.settledMove(), true);
        if (!account.equals(known)) {
            journal.write(null, account);
        }
        return new Verdict(null, known == null && hello.settledMove() == 0 ? journal.frontier() : null);
    }

    private Verdict commit(String player, Move move) throws IOException {
        Account account = Objects.requireNonNull(journal.account(player));
        if (account.lastMove() == move.id()) {
            return Verdict.DONE;
        }
        if (account.lastMove() != move.previous()) {
            return staleSave();
        }
        DockSnapshot dock = journal.dock(move.dockId());
        DockDraft draft = dock == null ? null : new DockDraft(dock);
        boolean accepted = draft != null && draft.apply(player, move);
        journal.write(draft, new Account(player, account.handle(), move.id(), accepted));
        return Verdict.DONE;
    }

    private static Verdict staleSave() {
        return Verdict.refused(
                Cause.STALE_SAVE,
                "This save is from before a craft last left or reached you, so playing it would lose or double one. Load your latest save.");
    }

    private Verdict claim(String player, Command.Claim claim) throws IOException {
        Account guestAccount = journal.account(claim.guest());
        if (claim.guest().equals(player)) {
            return Verdict.refused(Cause.OWN_CRAFT, "Both craft are yours, so dock them in your own world.");
        }
        if (guestAccount == null) {
            return Verdict.refused(Cause.UNKNOWN_PLAYER, "That player has never joined this world.");
        }
        Party owner = new Party(
                player, Objects.requireNonNull(journal.account(player)).handle(), claim.craftId());
        Party guest = new Party(claim.guest(), guestAccount.handle(), claim.guestCraftId());
        if (journal.docks().anyMatch(dock -> engages(dock, owner) || engages(dock, guest))) {
            return Verdict.refused(Cause.ENGAGED, "Your craft or that of " + name(guest) + " is already in a dock.");
        }
        DockSnapshot latch =
                first(DockPhase.COOLDOWN, record -> isEndpoint(record, owner) && isEndpoint(record, guest));
        if (latch != null) {
            latchNotices.keySet().removeIf(id -> journal.dock(id) == null);
            latchNotices.putIfAbsent(latch.record().id(), Optional.of(player));
            return Verdict.refused(Cause.LATCHED, "Move clear of " + name(guest) + " before docking again.");
        }
        if (isFull(player) || isFull(guest.player())) {
            return Verdict.refused(
                    Cause.TOO_MANY_DOCKS,
                    "You or " + name(guest) + " already have " + MAX_DOCKS_PER_PLAYER + " docks.");
        }
        return done(new DockDraft(
                DockSnapshot.of(new DockRecord(journal.nextDockId(), owner, guest, 0, DockPhase.PENDING, 0))));
    }

    private boolean isFull(String player) {
        return journal.docks().filter(dock -> involves(dock.record(), player)).count() >= MAX_DOCKS_PER_PLAYER;
    }

    private static boolean engages(DockSnapshot dock, Party party) {
        DockRecord record = dock.record();
        // While the stack is on its way, the composite id is still one from the former owner's world.
        boolean inTransit = record.isOwnedBy(party.player()) && dock.cargo(Leg.TO_NEW_OWNER) != null;
        boolean brought = record.isOwnedBy(party.player()) && record.owner().craftId() == party.craftId();
        return !record.isIn(DockPhase.COOLDOWN) && (brought || (!inTransit && isEndpoint(record, party)));
    }

    private static boolean isEndpoint(DockRecord record, Party party) {
        return involves(record, party.player()) && record.craftOf(party.player()) == party.craftId();
    }

    private static boolean involves(DockRecord record, String player) {
        return record.isOwnedBy(player) || record.hasGuest(player);
    }

    private Verdict request(String player, Command.Request request) throws IOException {
        long craftId = request.craftId();
        return switch (request.verb()) {
            case UNDOCK -> {
                DockSnapshot dock = first(
                        DockPhase.ACTIVE,
                        record -> record.hasGuest(player) && record.guest().craftId() == craftId);
                yield dock == null
                        ? Verdict.refused(Cause.NO_DOCK, "That craft is not riding in anyone's stack.")
                        : done(new DockDraft(dock).set(Flag.UNDOCK_ASK, true));
            }
            case CANCEL -> {
                DockSnapshot dock =
                        first(DockPhase.PENDING, record -> involves(record, player) && names(record, player, craftId));
                yield dock == null
                        ? Verdict.refused(Cause.NO_DOCK, "No dock is waiting to be made.")
                        : done(new DockDraft(dock).callOff(true));
            }
            case RECLAIM -> reclaim(player, craftId);
            case RELEASE, TRANSFER, CHECK_TRANSFER -> ownersRequest(player, request);
        };
    }

    private Verdict ownersRequest(String player, Command.Request request) throws IOException {
        DockSnapshot dock =
                first(DockPhase.ACTIVE, record -> record.isOwnedBy(player) && names(record, player, request.craftId()));
        if (dock == null) {
            return Verdict.refused(Cause.NO_STACK, "You are not flying a stack with a guest in it.");
        }
        Party guest = dock.record().guest();
        boolean present = live.test(guest.player());
        if (request.verb() == Command.Verb.RELEASE) {
            return done(new DockDraft(dock).set(Flag.RELEASE_ASK, true).set(Flag.RELEASE_AS_PARCEL, !present));
        }
        if (!present) {
            return Verdict.refused(Cause.GUEST_ABSENT, "Control cannot pass to " + name(guest) + ", who is offline.");
        }
        boolean runs = request.verb() == Command.Verb.TRANSFER && dock.cargo(Leg.HOME) == null;
        return runs ? done(new DockDraft(dock).set(Flag.TRANSFER_ASK, true)) : Verdict.DONE;
    }

    private Verdict reclaim(String player, long craftId) throws IOException {
        DockSnapshot dock = ridden(player, craftId);
        Refusal refusal = reclaimRefusal(dock);
        return dock == null || refusal != null ? new Verdict(refusal, null) : done(grant(dock));
    }

    /** The dock to reclaim: one whose owner is absent, if the guest has several. */
    @Nullable
    DockSnapshot ridden(String guest, long craftId) {
        return journal.docks()
                .filter(dock -> dock.record().isIn(DockPhase.ACTIVE)
                        && dock.record().hasGuest(guest)
                        && names(dock.record(), guest, craftId))
                .min(Comparator.comparing(
                        dock -> live.test(dock.record().owner().player())))
                .orElse(null);
    }

    @Nullable
    Refusal reclaimRefusal(@Nullable DockSnapshot dock) {
        if (dock == null) {
            return new Refusal(Cause.NOT_RIDING, "You are not riding in anyone's stack.");
        }
        Party owner = dock.record().owner();
        if (live.test(owner.player())) {
            return new Refusal(Cause.OWNER_PRESENT, "Ask " + name(owner) + " for control: they are still here.");
        }
        if (dock.cargo(Leg.HOME) != null) {
            return new Refusal(Cause.NOT_RIDING, "Your craft has already left the stack of " + name(owner) + ".");
        }
        if (dock.record().compositeId() == 0) {
            return new Refusal(Cause.NO_COMPOSITE, "The stack of " + name(owner) + " was never formed.");
        }
        return stackOf(dock) == null
                ? new Refusal(
                        Cause.STACK_MISSING, "The stack was not in the world of " + name(owner) + " when they left.")
                : null;
    }

    static DockDraft grant(DockSnapshot dock) {
        return new DockDraft(dock)
                .changeHands(Objects.requireNonNull(stackOf(dock)))
                .set(Flag.RECLAIM_NOTICE, true);
    }

    static @Nullable Cargo stackOf(DockSnapshot dock) {
        Cargo inTransit = dock.cargo(Leg.TO_NEW_OWNER);
        return inTransit != null ? inTransit : dock.stackCopy();
    }

    private static boolean names(DockRecord record, String player, long craftId) {
        return craftId == 0 || record.craftOf(player) == craftId;
    }

    private @Nullable DockSnapshot first(DockPhase phase, Predicate<DockRecord> test) {
        return journal.docks()
                .filter(dock -> dock.record().isIn(phase) && test.test(dock.record()))
                .findFirst()
                .orElse(null);
    }

    private void edit(long dockId, Consumer<DockDraft> change) throws IOException {
        DockSnapshot dock = journal.dock(dockId);
        if (dock != null) {
            DockDraft draft = new DockDraft(dock);
            change.accept(draft);
            journal.write(draft);
        }
    }

    private Verdict done(DockDraft draft) throws IOException {
        journal.write(draft);
        return Verdict.DONE;
    }

    private static String name(Party party) {
        return party.handle().isEmpty() ? "the other player" : Printable.escape(party.handle());
    }
}
