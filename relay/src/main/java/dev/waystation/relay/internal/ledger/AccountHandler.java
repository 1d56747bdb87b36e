package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Decides which save a player may play: at each hello, and when the host resets or removes them. */
public final class AccountHandler {
    static final Verdict STALE_SAVE = Verdict.refused(
            Cause.STALE_SAVE,
            "This save is from before a craft last left or reached you, so playing it would lose or double one. "
                    + "Load your latest save. If that is lost, start afresh or ask the host to reset you.");

    private final Journal journal;

    /** New players who have yet to report, and may have missed the answer that gave them the frontier. */
    private final Set<String> newcomers = ConcurrentHashMap.newKeySet();

    AccountHandler(Journal journal) {
        this.journal = journal;
    }

    /** Decides inside a transaction. A hello that is refused changes nothing. */
    Verdict hello(String player, Command.Hello hello) throws IOException {
        Account known = journal.account(player);
        SaveManifest save = hello.save();
        LedgerRepair repair = new LedgerRepair(journal.state());
        Account account = known == null
                ? new Account(player, hello.handle(), 0, true)
                : new Account(
                        player,
                        hello.handle(),
                        known.lastMove(),
                        known.lastMoveAccepted(),
                        known.moveFloor(),
                        known.trustsNextSave());
        boolean unmoved = hello.settledMove() == 0 && hello.pendingMove() == 0;
        if (save != null && save.moveFloor() > progressOf(account)) {
            // The ledger has lost a reset.
            long floor = Math.min(save.moveFloor(), MoveIds.MAX_NUMBER);
            account = withMove(PlayerReset.reset(repair, account), 0, true, floor, true);
        } else if (save != null && save.afresh() && unmoved && account.lastMove() != 0) {
            account = PlayerReset.reset(repair, account);
        }

        SaveRecovery recovery = new SaveRecovery(repair, account, hello);
        boolean sent = hello.pendingMove() != 0 && account.lastMove() == hello.pendingMove();
        boolean level = account.lastMove() == hello.settledMove();
        if (!sent && !unmoved && isAnothersSave(player, hello)) {
            return Verdict.refused(
                    save == null ? Cause.STALE_SAVE : Cause.FOREIGN_SAVE,
                    "This save belongs to another player's key. Put back the key file that it was played with, or start a new game.");
        }
        if (!sent && !level && !outranks(hello, account, recovery.lastKnownNumber())) {
            return STALE_SAVE;
        }
        boolean recovers = !sent && (!level || recovery.pendingMoveIsAhead());
        long last = recovers ? recovery.recover() : account.lastMove();
        boolean accepted = last == account.lastMove() ? account.lastMoveAccepted() : !recovery.wasTakenBack(last);
        account = withMove(account, last, accepted, account.moveFloor(), false);

        if (!account.equals(known) || repair.hasReported()) {
            repair.put(account);
            if (known == null && hello.settledMove() == 0) {
                newcomers.add(player);
            }
            journal.write(repair);
        }
        boolean starts = newcomers.contains(player) || (save != null && save.newGame() && unmoved);
        return new Verdict(null, starts ? journal.frontier() : null, account.moveFloor(), recovers);
    }

    public void hasStarted(String player) {
        newcomers.remove(player);
    }

    /** Returns false if there is no such player. */
    public boolean reset(String player) throws IOException {
        return change(player, (repair, account) -> {
            repair.put(PlayerReset.reset(repair, account));
            newcomers.add(player);
        });
    }

    /** Returns false if there is no such player. */
    public boolean remove(String player) throws IOException {
        return change(player, (repair, account) -> {
            PlayerReset.remove(repair, account);
            newcomers.remove(player);
        });
    }

    /** Moves that 0.1.0 made have no numbers, so only the host can say that a save with other ones is the newer. */
    public void expectNewerSaves() throws IOException {
        journal.transact(() -> {
            Account[] unnumbered = journal.state().accounts().values().stream()
                    .filter(account -> account.lastMove() != 0 && MoveIds.number(account.lastMove()) == 0)
                    .map(account -> withMove(
                            account, account.lastMove(), account.lastMoveAccepted(), account.moveFloor(), true))
                    .toArray(Account[]::new);
            journal.write(null, unnumbered);
            return unnumbered.length;
        });
    }

    private boolean change(String player, BiConsumer<LedgerRepair, Account> change) throws IOException {
        return journal.transact(() -> {
            Account account = journal.account(player);
            if (account != null) {
                LedgerRepair repair = new LedgerRepair(journal.state());
                change.accept(repair, account);
                journal.write(repair);
            }
            return account != null;
        });
    }

    private static boolean outranks(Command.Hello hello, Account account, long lastKnown) {
        return MoveIds.number(hello.settledMove()) > lastKnown
                || (account.lastMove() == 0 && account.moveFloor() == 0)
                || (account.trustsNextSave() && hello.settledMove() != 0);
    }

    /** A save of 0.1.0 does not name its owner, but its last move does. */
    private boolean isAnothersSave(String player, Command.Hello hello) {
        Account own = journal.account(player);
        return (own == null || own.lastMove() == 0)
                && journal.state().accounts().values().stream()
                        .anyMatch(other -> other.lastMove() != 0
                                && (other.lastMove() == hello.settledMove()
                                        || other.lastMove() == hello.pendingMove()));
    }

    private static long progressOf(Account account) {
        return Math.max(MoveIds.number(account.lastMove()), account.moveFloor());
    }

    private static Account withMove(Account account, long move, boolean accepted, long floor, boolean trustsNextSave) {
        return new Account(account.owner(), account.handle(), move, accepted, floor, trustsNextSave);
    }
}
