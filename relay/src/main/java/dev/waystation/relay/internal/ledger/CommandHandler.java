package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.Docking;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.DockNews;
import dev.waystation.protocol.relay.Move;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes every command that players send, and keeps each world's chain of moves. Safe on any thread. */
public final class CommandHandler {
    private record Dockings(long revision, List<Docking> all) {}

    public final DockDeadlines deadlines = new DockDeadlines();
    public final AccountHandler accounts;
    public final RequestHandler requests;
    private final Journal journal;
    private final ClaimHandler claims;

    /** Kept from one player to the next, since all are told the same. */
    private volatile Dockings dockings = new Dockings(-1, List.of());

    public CommandHandler(Journal journal, Predicate<String> live) {
        this.journal = journal;
        this.accounts = new AccountHandler(journal);
        this.claims = new ClaimHandler(journal, live);
        this.requests = new RequestHandler(journal, live, deadlines);
    }

    /** Blocks for as long as storage does. */
    public Verdict decide(String player, Command command) throws IOException {
        try {
            Verdict verdict = journal.transact(() -> dispatch(player, command));
            if (command instanceof Command.Commit || (command instanceof Command.Hello && verdict.refusal() == null)) {
                deadlines.moveStored(player);
            }
            return verdict;
        } catch (IOException e) {
            if (command instanceof Command.Commit commit) {
                deadlines.moveDelayed(player, commit.move().dockId());
            }
            throw e;
        }
    }

    private Verdict dispatch(String player, Command command) throws IOException {
        if (command instanceof Command.Hello hello) {
            return accounts.hello(player, hello);
        } else if (command instanceof Command.Claim claim) {
            return claims.decide(player, claim);
        } else if (command instanceof Command.Request request) {
            return requests.decide(player, request);
        } else if (command instanceof Command.Commit commit) {
            return commit(player, commit.move());
        } else if (command instanceof Command.KeepCopy copy) {
            edit(copy.dockId(), change -> change.apply(player, copy));
        } else if (command instanceof Command.Note note && note.step() == Command.Step.SAW_LATCH) {
            claims.latchNoticeSeen(note.dockId(), player);
        } else if (command instanceof Command.Note note) {
            edit(note.dockId(), change -> change.apply(player, note));
        }
        return Verdict.DONE;
    }

    /** What a player's agent needs: its own docks, and records of an unknown phase that anyone may retire. */
    public HubMessage.Docks docksFor(String player, LedgerState ledger) {
        Account account = ledger.accounts().getOrDefault(player, new Account(player, "", 0, true));
        List<DockSnapshot> docks = ledger.docks().values().stream()
                .filter(dock -> dock.record().involves(player)
                        || (!dock.record().phase().isKnown() && dock.parked() == null))
                .limit(HubMessage.Docks.MAX_DOCKS)
                .map(dock -> new DockTransaction(dock)
                        .set(
                                Flag.LATCH_NOTICE,
                                claims.owesLatchNotice(dock.record().id(), player))
                        .withoutCopy())
                .toList();
        return new HubMessage.Docks(ledger.revision(), account.lastMove(), account.lastMoveAccepted(), docks);
    }

    public DockNews newsFor(String player, LedgerState ledger) {
        List<DockRecord> own = ledger.docks().values().stream()
                .map(DockSnapshot::record)
                .filter(record -> record.involves(player))
                .limit(HubMessage.Docks.MAX_DOCKS)
                .toList();
        return new DockNews(
                dockingsIn(ledger),
                own.stream().filter(deadlines::isDelayed).map(DockRecord::id).toList(),
                own.stream()
                        .filter(record -> record.hasGuest(player) && deadlines.isOverdue(record))
                        .map(DockRecord::id)
                        .toList());
    }

    private List<Docking> dockingsIn(LedgerState ledger) {
        Dockings known = dockings;
        if (known.revision != ledger.revision()) {
            known = new Dockings(
                    ledger.revision(),
                    ledger.docks().values().stream()
                            .filter(dock -> DockRecords.carriesGuest(dock) && !dock.has(Flag.CANCELLED))
                            .limit(DockNews.MAX_DOCKINGS)
                            .map(DockSnapshot::record)
                            .map(record -> new Docking(
                                    record.owner().player(),
                                    record.stackId(),
                                    record.guest().player(),
                                    record.guest().craftId()))
                            .collect(Collectors.toUnmodifiableList()));
            dockings = known;
        }
        return known.all;
    }

    private Verdict commit(String player, Move move) throws IOException {
        Account account = Objects.requireNonNull(journal.account(player));
        if (account.lastMove() == move.id()) {
            return Verdict.DONE;
        }
        if (account.lastMove() != move.previous()) {
            return AccountHandler.STALE_SAVE;
        }
        DockSnapshot dock = journal.dock(move.dockId());
        DockTransaction change = dock == null ? null : new DockTransaction(dock);
        boolean accepted = change != null && change.apply(player, move);
        if (change != null && accepted && isForNobody(change.build())) {
            change.deleted = true;
        }
        journal.write(change, new Account(player, account.handle(), move.id(), accepted, account.moveFloor(), false));
        return Verdict.DONE;
    }

    /** A parcel for a player whom the host has removed. The incident of that removal has named it. */
    private boolean isForNobody(DockSnapshot dock) {
        return dock.has(Flag.CANCELLED)
                && dock.record().isIn(DockPhase.ACTIVE)
                && (dock.cargo(Leg.HOME) != null || dock.has(Flag.ABORTED))
                && journal.account(dock.record().guest().player()) == null;
    }

    private void edit(long dockId, Consumer<DockTransaction> edit) throws IOException {
        DockSnapshot dock = journal.dock(dockId);
        if (dock != null) {
            DockTransaction change = new DockTransaction(dock);
            edit.accept(change);
            journal.write(change);
        }
    }
}
