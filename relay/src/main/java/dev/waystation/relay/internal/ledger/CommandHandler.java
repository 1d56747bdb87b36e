package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Takes every command that players send, and keeps each world's chain of moves. Safe on any thread. */
public final class CommandHandler {
    private static final Verdict STALE_SAVE = Verdict.refused(
            Cause.STALE_SAVE,
            "This save is from before a craft last left or reached you, so playing it would lose or double one. "
                    + "Load your latest save.");

    public final RequestHandler requests;

    private final Journal journal;
    private final ClaimHandler claims;
    /** New players who have yet to report, and may have missed the answer that gave them the frontier. */
    private final Set<String> newcomers = ConcurrentHashMap.newKeySet();

    public CommandHandler(Journal journal, Predicate<String> live) {
        this.journal = journal;
        this.claims = new ClaimHandler(journal);
        this.requests = new RequestHandler(journal, live);
    }

    /** Blocks for as long as storage does. */
    public Verdict decide(String player, Command command) throws IOException {
        return journal.transact(() -> dispatch(player, command));
    }

    private Verdict dispatch(String player, Command command) throws IOException {
        if (command instanceof Command.Hello hello) {
            return hello(player, hello);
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

    public void hasStarted(String player) {
        newcomers.remove(player);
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

    private Verdict hello(String player, Command.Hello hello) throws IOException {
        Account known = journal.account(player);
        Account account = new Account(player, hello.handle(), hello.settledMove(), true);
        if (known != null && known.lastMove() != 0) {
            if (known.lastMove() != hello.settledMove() && known.lastMove() != hello.pendingMove()) {
                return STALE_SAVE;
            }
            account = new Account(player, hello.handle(), known.lastMove(), known.lastMoveAccepted());
        }
        if (known == null && hello.settledMove() == 0) {
            newcomers.add(player);
        }
        if (!account.equals(known)) {
            journal.write(null, account);
        }
        return new Verdict(null, newcomers.contains(player) ? journal.frontier() : null);
    }

    private Verdict commit(String player, Move move) throws IOException {
        Account account = Objects.requireNonNull(journal.account(player));
        if (account.lastMove() == move.id()) {
            return Verdict.DONE;
        }
        if (account.lastMove() != move.previous()) {
            return STALE_SAVE;
        }
        DockSnapshot dock = journal.dock(move.dockId());
        DockTransaction change = dock == null ? null : new DockTransaction(dock);
        boolean accepted = change != null && change.apply(player, move);
        journal.write(change, new Account(player, account.handle(), move.id(), accepted));
        return Verdict.DONE;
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
