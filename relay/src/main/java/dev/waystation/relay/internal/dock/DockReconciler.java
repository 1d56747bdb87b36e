package dev.waystation.relay.internal.dock;

import dev.waystation.protocol.relay.Command.Step;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Ride;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.ghost.Peers;
import dev.waystation.relay.internal.ledger.DockRecords;
import dev.waystation.relay.internal.session.HubSession;
import dev.waystation.relay.internal.settings.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a world level with its docks, one step for each: as their owner, as their guest, or while they cool down. */
public final class DockReconciler {
    private final Custody<?> custody;
    private final HubSession session;
    private final OwnerSteps<?> asOwner;
    private final GuestSteps<?> asGuest;
    private final RedockCooldown cooldown;
    private final DockNotices notices;
    private final double dockingRange;
    private final DockMode mode;
    private final String me;
    private @Nullable DockRecord ridden;

    public <C> DockReconciler(Custody<C> custody, Tuning settings, DockMode mode) {
        this.custody = custody;
        this.session = custody.session;
        this.asOwner = new OwnerSteps<>(custody, mode);
        this.asGuest = new GuestSteps<>(custody, settings, mode);
        this.cooldown = new RedockCooldown(custody, settings);
        this.notices = new DockNotices(custody);
        this.dockingRange = settings.dockingRange;
        this.mode = mode;
        this.me = session.me();
        session.pump();
        custody.catchUp();
    }

    public boolean attach(long stackId, long craftId) {
        session.pump();
        custody.catchUp();
        List<DockSnapshot> docks = custody.settledDocks();
        return docks != null
                && custody.isShared(stackId)
                && docks.stream()
                        .map(DockSnapshot::record)
                        .filter(record -> custody.stackId(record) == stackId)
                        .findFirst()
                        .map(record -> asOwner.attach(record, craftId))
                        .orElse(false);
    }

    public List<DockRecord> records() {
        return docks().map(DockSnapshot::record)
                .filter(record -> record.involves(me))
                .toList();
    }

    /** To the hub 0 means the oldest dock, which can be a parcel that waits for months. A player means their oldest stack. */
    public long stackMeantBy(long stackId) {
        return stackId != 0 || mode == DockMode.BY_HAND
                ? stackId
                : docks().filter(dock -> dock.record().isOwnedBy(me) && DockRecords.carriesGuest(dock))
                        .mapToLong(dock -> dock.record().craftOf(me))
                        .findFirst()
                        .orElse(0);
    }

    public Optional<Ride> riding() {
        if (ridden == null || session.ended() != null) {
            return Optional.empty();
        }
        DockRecord.Party owner = ridden.owner();
        CraftReport report = session.others.report(owner.player());
        return Optional.of(new Ride(
                owner.player(),
                session.others.handle(owner),
                report == null ? 0 : report.effWarp(),
                ridden.guest().craftId(),
                session.others.isAway(owner.player()),
                report == null ? 0 : report.activeCraftId()));
    }

    /** The predicate says whether this player's craft may be taken into a dock, if it is in range and the game agrees. */
    public void takeSteps(Function<String, List<Ghost>> ghostsOf, Predicate<DockRecord> consents) {
        custody.catchUp();
        // An owner who hands its stack over in this call rides from the next.
        List<Long> asGuestBefore = docks().map(DockSnapshot::record)
                .filter(record -> record.hasGuest(me))
                .map(DockRecord::id)
                .toList();
        for (long id : docks().map(dock -> dock.record().id()).toList()) {
            // Each step can bring newer docks, in which a stack may have been reclaimed.
            custody.dropStaleStacks();
            List<DockSnapshot> settled = custody.settledDocks();
            if (settled == null) {
                break;
            }
            settled.stream()
                    .filter(dock -> dock.record().id() == id)
                    .findFirst()
                    .ifPresent(dock -> step(dock, ghostsOf, consents));
        }
        notices.update();
        if (session.docks() != null) {
            ridden = docks().filter(GuestSteps::rides)
                    .map(DockSnapshot::record)
                    .filter(record -> record.hasGuest(me) && asGuestBefore.contains(record.id()))
                    .findFirst()
                    .orElse(null);
        }
    }

    private void step(DockSnapshot dock, Function<String, List<Ghost>> ghostsOf, Predicate<DockRecord> consents) {
        DockRecord record = dock.record();
        if (!record.phase().isKnown()) {
            if (dock.parked() == null) {
                custody.note(record, Step.RETIRE);
            }
        } else if (record.isIn(DockPhase.COOLDOWN)) {
            cooldown.step(dock, ghostsOf);
        } else if (record.isOwnedBy(me)) {
            asOwner.step(dock);
        } else {
            asGuest.step(dock, consents.and(claim -> isInRange(claim, ghostsOf)));
        }
    }

    private boolean isInRange(DockRecord claim, Function<String, List<Ghost>> ghostsOf) {
        if (Double.isInfinite(dockingRange)) {
            return true;
        }
        List<Ghost> theirs = ghostsOf.apply(claim.owner().player());
        return custody.world.crafts().stream()
                .filter(mine -> mine.id() == claim.guest().craftId())
                .anyMatch(mine -> theirs.stream()
                        .anyMatch(ghost -> ghost.craft().id() == claim.owner().craftId()
                                && Peers.isWithin(dockingRange, mine, ghost)));
    }

    private Stream<DockSnapshot> docks() {
        return Stream.ofNullable(session.docks()).flatMap(docks -> docks.docks().stream());
    }
}
