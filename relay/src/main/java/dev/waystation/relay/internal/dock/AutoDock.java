package dev.waystation.relay.internal.dock;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.Chip;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Ghosts;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.ledger.DockRecords;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The docking of the per-tick call: it claims on contact, and calls off a dock that is taking too long. */
public final class AutoDock {
    private record Attempt(DockRecord record, long sinceNanos) {}

    private final DockReconciler reconciler;
    private final Custody<?> custody;
    private final RedockCooldown cooldown;
    private final ArrivalLatches arrivals;
    private final Ghosts contacts;
    private final Tuning settings;
    private final String me;
    private final Map<Long, Attempt> attempts = new TreeMap<>();
    /** Attempts that came to nothing, and when. The craft still touch, and would otherwise try again for ever. */
    private final Map<DockRecord, Instant> failures = new HashMap<>();
    /** The hub's latches that have refused a claim. One refusal earns the chip, and more would only load the hub. */
    private final Set<DockRecord> triedLatches = new HashSet<>();

    public AutoDock(Custody<?> custody, DockReconciler reconciler, Ghosts contacts, Tuning settings) {
        this.reconciler = reconciler;
        this.custody = custody;
        this.cooldown = new RedockCooldown(custody, settings);
        this.arrivals = new ArrivalLatches(custody, settings);
        this.contacts = contacts;
        this.settings = settings;
        this.me = custody.session.me();
    }

    public boolean isSettled() {
        return custody.settledDocks() != null;
    }

    public List<Chip> tick(long nowNanos, List<Ghost> ghosts, Set<String> coupled) {
        Function<String, List<Ghost>> ghostsOf = owner ->
                ghosts.stream().filter(ghost -> ghost.owner().equals(owner)).toList();
        forgetDecidedAttempts();
        arrivals.update(ghosts);
        reconciler.takeSteps(ghostsOf, claim -> consents(claim, coupled));
        arrivals.update(ghosts);
        forgetDecidedAttempts();
        List<DockSnapshot> docks = custody.settledDocks();
        if (docks != null) {
            noticeFailures(docks);
            failures.entrySet().removeIf(failure -> cooldown.isOver(failure.getKey(), failure.getValue(), ghostsOf));
            docks.stream()
                    .filter(dock -> dock.record().isIn(DockPhase.PENDING))
                    .forEach(dock -> timeAttempt(dock, nowNanos));
            claimOnContact(docks, ghosts, coupled);
        }
        return custody.takeChips();
    }

    private boolean consents(DockRecord claim, Set<String> coupled) {
        DockRecord.Party owner = claim.owner();
        return (Double.isInfinite(settings.dockingRange) || coupled.contains(owner.player()))
                && !arrivals.holds(claim.guest().craftId(), owner.player(), owner.craftId());
    }

    /** A dock that has fused, or been declined, has a chip and a latch of its own. */
    private void forgetDecidedAttempts() {
        reconciler.records().stream()
                .filter(record -> !record.isIn(DockPhase.PENDING))
                .forEach(record -> attempts.remove(record.id()));
    }

    private void noticeFailures(List<DockSnapshot> docks) {
        for (Attempt attempt : List.copyOf(attempts.values())) {
            DockRecord record = attempt.record;
            if (docks.stream().noneMatch(dock -> dock.record().id() == record.id())) {
                attempts.remove(record.id());
                failures.put(record, custody.world.now());
                if (record.isOwnedBy(me)) { // The guest is told as its craft comes back.
                    custody.raise(Chip.Kind.DOCK_CANCELLED, record, "");
                }
            }
        }
    }

    private void timeAttempt(DockSnapshot dock, long nowNanos) {
        DockRecord record = dock.record();
        Attempt attempt = attempts.computeIfAbsent(record.id(), id -> new Attempt(record, nowNanos));
        if (!dock.has(DockSnapshot.Flag.ABORTED) && nowNanos - attempt.sinceNanos >= settings.pendingWallNanos) {
            custody.note(record, Command.Step.TIMED_OUT);
        }
    }

    private void claimOnContact(List<DockSnapshot> docks, List<Ghost> ghosts, Set<String> coupled) {
        long active = custody.world.activeCraftId();
        List<DockRecord> records = reconciler.records();
        triedLatches.retainAll(records);
        boolean engaged = docks.stream()
                .anyMatch(dock -> dock.record().involves(me)
                        && dock.record().craftOf(me) == active
                        && DockRecords.binds(
                                dock,
                                me,
                                custody.session.others.isLive(
                                        dock.record().guest().player())));
        if (coupled.isEmpty() || engaged || reconciler.riding().isPresent() || custody.isShared(active)) {
            return;
        }
        List<Ghost> candidates = ghosts.stream()
                .filter(ghost -> coupled.contains(ghost.owner()) && !isBarred(active, ghost))
                .toList();
        contacts.detectGuestContact(custody.world, candidates, coupled).ifPresent(ghost -> {
            records.stream().filter(record -> pairs(record, active, ghost)).forEach(triedLatches::add);
            // Nobody asked for this claim, so a refusal needs no words beyond the latch's chip.
            custody.session.tell(
                    new Command.Claim(active, ghost.owner(), ghost.craft().id()));
        });
    }

    private boolean isBarred(long craftId, Ghost ghost) {
        return arrivals.holds(craftId, ghost.owner(), ghost.craft().id())
                || Stream.concat(failures.keySet().stream(), triedLatches.stream())
                        .anyMatch(record -> pairs(record, craftId, ghost));
    }

    private boolean pairs(DockRecord record, long craftId, Ghost ghost) {
        return record.craftOf(me) == craftId
                && record.other(me).player().equals(ghost.owner())
                && record.craftOf(ghost.owner()) == ghost.craft().id();
    }
}
