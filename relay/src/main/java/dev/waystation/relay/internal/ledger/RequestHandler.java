package dev.waystation.relay.internal.ledger;

import static dev.waystation.relay.internal.ledger.Verdict.name;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Command.Verb;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import java.io.IOException;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides what players ask of a dock that they are already in. It decides inside a transaction of the journal. */
public final class RequestHandler {
    private final Journal journal;
    private final Predicate<String> live;
    private final DockDeadlines deadlines;

    RequestHandler(Journal journal, Predicate<String> live, DockDeadlines deadlines) {
        this.journal = journal;
        this.deadlines = deadlines;
        this.live = live;
    }

    Verdict decide(String player, Command.Request request) throws IOException {
        long craftId = request.craftId();
        return switch (request.verb()) {
            case UNDOCK -> undock(player, craftId);
            case CANCEL -> cancel(player, craftId);
            case RECLAIM, RECLAIM_ANYWHERE ->
                reclaim(ridden(player, craftId).orElse(null), request.verb() == Verb.RECLAIM_ANYWHERE);
            case RELEASE, TRANSFER, CHECK_TRANSFER -> partWithStack(player, request);
        };
    }

    private Verdict undock(String player, long craftId) throws IOException {
        DockSnapshot dock = oldest(
                DockPhase.ACTIVE,
                record -> record.hasGuest(player) && record.guest().craftId() == craftId);
        if (dock == null) {
            return Verdict.refused(Cause.NO_DOCK, "That craft is not riding in anyone's stack.");
        }
        Verdict verdict = done(new DockTransaction(dock).set(Flag.UNDOCK_ASK, true));
        deadlines.undockAsked(dock.record());
        return verdict;
    }

    private Verdict cancel(String player, long craftId) throws IOException {
        DockSnapshot dock =
                oldest(DockPhase.PENDING, record -> record.involves(player) && names(record, player, craftId));
        return dock == null
                ? Verdict.refused(Cause.NO_DOCK, "No dock is waiting to be made.")
                : done(new DockTransaction(dock).callOff(true));
    }

    private Verdict partWithStack(String player, Command.Request request) throws IOException {
        DockSnapshot dock = journal.docks(
                        DockPhase.ACTIVE,
                        record -> record.isOwnedBy(player) && names(record, player, request.craftId()))
                .filter(candidate -> !hasDockedAgain(candidate))
                .findFirst()
                .orElse(null);
        if (dock == null) {
            return Verdict.refused(Cause.NO_STACK, "You are not flying a stack with a guest in it.");
        }
        Party guest = dock.record().guest();
        boolean present = live.test(guest.player());
        if (request.verb() == Verb.RELEASE) {
            return done(new DockTransaction(dock).set(Flag.RELEASE_ASK, true).set(Flag.RELEASE_AS_PARCEL, !present));
        }
        if (!present) {
            return Verdict.refused(Cause.GUEST_ABSENT, "Control cannot pass to " + name(guest) + ", who is offline.");
        }
        // Once the guest is on its way home, the stack is all the owner's and must stay with them.
        boolean runs = request.verb() == Verb.TRANSFER && dock.cargo(Leg.HOME) == null;
        return runs ? done(new DockTransaction(dock).set(Flag.TRANSFER_ASK, true)) : Verdict.DONE;
    }

    /** Whether the guest has left this stack, and its owner has since taken another. */
    private boolean hasDockedAgain(DockSnapshot dock) {
        String owner = dock.record().owner().player();
        long stack = dock.record().craftOf(owner);
        return !DockRecords.carriesGuest(dock)
                && journal.docks(DockPhase.ACTIVE, record -> record.isOwnedBy(owner) && record.craftOf(owner) == stack)
                        .anyMatch(DockRecords::carriesGuest);
    }

    private boolean ownerKeeps(DockRecord record) {
        return live.test(record.owner().player()) && !deadlines.isOverdue(record);
    }

    /** The dock to reclaim: one whose owner is absent or overdue, if the guest has several. */
    public Optional<DockSnapshot> ridden(String guest, long craftId) {
        return journal.docks(DockPhase.ACTIVE, record -> record.hasGuest(guest) && names(record, guest, craftId))
                .min(Comparator.comparing(dock -> ownerKeeps(dock.record())));
    }

    public Verdict reclaim(@Nullable DockSnapshot dock, boolean evenInTransit) throws IOException {
        if (dock == null) {
            return Verdict.refused(Cause.NOT_RIDING, "You are not riding in anyone's stack.");
        }
        Refusal refusal = reclaimRefusal(dock, evenInTransit);
        return refusal != null
                ? Verdict.refused(refusal.cause(), refusal.message())
                : done(new DockTransaction(dock)
                        .changeHands(Objects.requireNonNull(stackOf(dock)))
                        .set(Flag.RECLAIM_NOTICE, true));
    }

    @Nullable
    public Refusal reclaimRefusal(DockSnapshot dock, boolean evenInTransit) {
        Party owner = dock.record().owner();
        if (ownerKeeps(dock.record())) {
            return new Refusal(Cause.OWNER_PRESENT, "Ask " + name(owner) + " for control: they are still here.");
        }
        if (dock.cargo(Leg.HOME) != null) {
            return new Refusal(Cause.NOT_RIDING, "Your craft has already left the stack of " + name(owner) + ".");
        }
        if (dock.record().stackId() == 0) {
            return new Refusal(Cause.STACK_UNFORMED, "The stack of " + name(owner) + " was never formed.");
        }
        return (evenInTransit ? stackOf(dock) : dock.stackCopy()) == null
                ? new Refusal(
                        Cause.STACK_MISSING, "The stack was not in the world of " + name(owner) + " when they left.")
                : null;
    }

    /** The stack as the hub has it: parked for its new owner, or else as a copy. */
    public static @Nullable Cargo stackOf(DockSnapshot dock) {
        Cargo inTransit = dock.cargo(Leg.TO_NEW_OWNER);
        return inTransit != null ? inTransit : dock.stackCopy();
    }

    private static boolean names(DockRecord record, String player, long craftId) {
        return craftId == 0 || record.craftOf(player) == craftId;
    }

    private @Nullable DockSnapshot oldest(DockPhase phase, Predicate<DockRecord> test) {
        return journal.docks(phase, test).findFirst().orElse(null);
    }

    private Verdict done(DockTransaction change) throws IOException {
        journal.write(change);
        return Verdict.DONE;
    }
}
