package dev.waystation.relay.internal.ledger;

import static dev.waystation.relay.internal.ledger.Verdict.name;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Decides whether two craft may start a dock. It decides inside a transaction of the journal. */
final class ClaimHandler {
    /** Half of what one message holds, leaving room for seeded records. */
    static final int MAX_DOCKS_PER_PLAYER = HubMessage.Docks.MAX_DOCKS / 2;

    private final Journal journal;
    private final Predicate<String> live;
    /** The latches that have refused a claim, each with the player who is still owed its chip. */
    private final Map<Long, Optional<String>> latchNotices = new ConcurrentHashMap<>();

    ClaimHandler(Journal journal, Predicate<String> live) {
        this.journal = journal;
        this.live = live;
    }

    Verdict decide(String player, Command.Claim claim) throws IOException {
        if (claim.guest().equals(player)) {
            return Verdict.refused(Cause.OWN_CRAFT, "Both craft are yours, so dock them in your own world.");
        }
        Account guestAccount = journal.account(claim.guest());
        if (guestAccount == null) {
            return Verdict.refused(Cause.UNKNOWN_PLAYER, "That player has never joined this world.");
        }
        Party owner = new Party(
                player, Objects.requireNonNull(journal.account(player)).handle(), claim.craftId());
        Party guest = new Party(claim.guest(), guestAccount.handle(), claim.guestCraftId());
        if (journal.docks().anyMatch(dock -> engages(dock, owner) || engages(dock, guest))) {
            return Verdict.refused(Cause.ENGAGED, "Your craft or that of " + name(guest) + " is already in a dock.");
        }
        Optional<DockSnapshot> latch = journal.docks(
                        DockPhase.COOLDOWN, record -> isEndpoint(record, owner) && isEndpoint(record, guest))
                .findFirst();
        if (latch.isPresent()) {
            latchNotices.keySet().removeIf(id -> journal.dock(id) == null);
            latchNotices.putIfAbsent(latch.get().record().id(), Optional.of(player));
            return Verdict.refused(Cause.LATCHED, "Move clear of " + name(guest) + " before docking again.");
        }
        if (isFull(player) || isFull(guest.player())) {
            return Verdict.refused(
                    Cause.TOO_MANY_DOCKS,
                    "You or " + name(guest) + " already have " + MAX_DOCKS_PER_PLAYER + " docks.");
        }
        journal.write(new DockTransaction(
                DockSnapshot.of(new DockRecord(journal.nextDockId(), owner, guest, 0, DockPhase.PENDING, 0))));
        return Verdict.DONE;
    }

    boolean owesLatchNotice(long dockId, String player) {
        return Optional.of(player).equals(latchNotices.get(dockId));
    }

    void latchNoticeSeen(long dockId, String player) {
        latchNotices.replace(dockId, Optional.of(player), Optional.empty());
    }

    private boolean isFull(String player) {
        return journal.docks().filter(dock -> dock.record().involves(player)).count() >= MAX_DOCKS_PER_PLAYER;
    }

    private boolean engages(DockSnapshot dock, Party party) {
        DockRecord record = dock.record();
        // While the stack is on its way, the stack id is still one from the former owner's world.
        boolean inTransit = record.isOwnedBy(party.player()) && dock.cargo(Leg.TO_NEW_OWNER) != null;
        boolean brought = record.isOwnedBy(party.player()) && record.owner().craftId() == party.craftId();
        return (brought || (!inTransit && isEndpoint(record, party)))
                && DockRecords.binds(
                        dock, party.player(), live.test(record.guest().player()));
    }

    private static boolean isEndpoint(DockRecord record, Party party) {
        return record.involves(party.player()) && record.craftOf(party.player()) == party.craftId();
    }
}
