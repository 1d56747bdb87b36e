package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Command.Step;
import dev.waystation.protocol.relay.Command.Verb;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Refusal;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The half of the dock ledger that sits beside one world. For the game's thread.
 *
 * <p>Only a game that does without {@link Relay} needs this type. It {@linkplain #open opens} one, and calls
 * {@link #reconcile} each tick.
 */
public final class DockAgent implements DockControls {
    final Custody<?> custody;

    private final HubSession session;
    private final OwnerSteps<?> asOwner;
    private final GuestSteps<?> asGuest;
    private final Latches latches;
    private final RelaySettings settings;
    private final DockMode mode;
    private final String me;
    private @Nullable DockRecord ridden;

    <C> DockAgent(Custody<C> custody, RelaySettings settings, DockMode mode) {
        this.custody = custody;
        this.session = custody.session;
        this.asOwner = new OwnerSteps<>(custody, mode);
        this.asGuest = new GuestSteps<>(custody, settings, mode);
        this.latches = new Latches(custody, settings);
        this.settings = settings;
        this.mode = mode;
        this.me = session.me();
        session.pump();
        custody.catchUp();
    }

    /**
     * Starts docking for a world that has just been loaded. Reconcile before the world runs.
     *
     * @throws IllegalArgumentException if the world's saved relay state is damaged or from a later version
     */
    public static DockAgent open(DockWorld<?> world, RelayLink link, String handle, RelaySettings settings) {
        return new DockAgent(
                new Custody<>(world, link, handle, settings, new SecureRandom()::nextLong), settings, DockMode.BY_HAND);
    }

    @Override
    public CompletableFuture<Optional<Refusal>> claim(long craftId, String guest, long guestCraftId) {
        return session.request(new Command.Claim(craftId, guest, guestCraftId));
    }

    @Override
    public CompletableFuture<Optional<Refusal>> cancelClaim(long craftId) {
        return request(Verb.CANCEL, craftId);
    }

    @Override
    public CompletableFuture<Optional<Refusal>> requestUndock(long craftId) {
        return request(Verb.UNDOCK, craftId);
    }

    @Override
    public CompletableFuture<Optional<Refusal>> requestRelease(long stackId) {
        return request(Verb.RELEASE, stackId);
    }

    @Override
    public CompletableFuture<Optional<Refusal>> requestTransfer(long stackId) {
        return request(Verb.TRANSFER, stackId);
    }

    @Override
    public CompletableFuture<Optional<Refusal>> transferRefusal(long stackId) {
        return request(Verb.CHECK_TRANSFER, stackId);
    }

    @Override
    public CompletableFuture<Optional<Refusal>> reclaim(long craftId) {
        return request(mode == DockMode.PER_TICK ? Verb.RECLAIM_ANYWHERE : Verb.RECLAIM, craftId);
    }

    @Override
    public boolean isShared(long craftId) {
        return custody.isShared(craftId);
    }

    @Override
    public boolean attach(long stackId, long craftId) {
        session.pump();
        custody.catchUp();
        List<DockSnapshot> docks = custody.settledDocks();
        return docks != null
                && isShared(stackId)
                && docks.stream()
                        .map(DockSnapshot::record)
                        .filter(record -> custody.stackId(record) == stackId)
                        .findFirst()
                        .map(record -> asOwner.attach(record, craftId))
                        .orElse(false);
    }

    @Override
    public void checkpoint() throws IOException {
        custody.checkpoint();
    }

    @Override
    public List<DockRecord> records() {
        return docks().map(DockSnapshot::record)
                .filter(record -> record.involves(me))
                .toList();
    }

    /** The stack that this player rides in, as of the last reconcile. */
    public Optional<Ride> riding() {
        if (ridden == null || session.ended() != null) {
            return Optional.empty();
        }
        DockRecord.Party owner = ridden.owner();
        CraftReport report = session.others.report(owner.player());
        return Optional.of(new Ride(
                owner.player(),
                owner.handle(),
                report == null ? 0 : report.effWarp(),
                ridden.guest().craftId(),
                session.others.isAway(owner.player()),
                report == null ? 0 : report.activeCraftId()));
    }

    /** Why the hub has ended this session, such as {@link Refusal.Cause#STALE_SAVE}. */
    public Optional<Refusal> ended() {
        return Optional.ofNullable(session.ended());
    }

    /** Takes one step in each of this player's docks, and returns the chips that came of it. */
    public List<Chip> reconcile() {
        session.tick();
        Ghosts ghosts = new Ghosts(settings);
        takeSteps(owner -> ghosts.ghostsFor(
                custody.world, Stream.ofNullable(session.others.report(owner)).toList(), Map.of()));
        return custody.takeChips();
    }

    void takeSteps(Function<String, List<Ghost>> ghostsOf) {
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
                    .ifPresent(dock -> step(dock, ghostsOf));
        }
        if (session.docks() != null) {
            ridden = docks().filter(GuestSteps::rides)
                    .map(DockSnapshot::record)
                    .filter(record -> record.hasGuest(me) && asGuestBefore.contains(record.id()))
                    .findFirst()
                    .orElse(null);
        }
    }

    private void step(DockSnapshot dock, Function<String, List<Ghost>> ghostsOf) {
        DockRecord record = dock.record();
        if (!record.phase().isKnown()) {
            if (dock.parked() == null) {
                custody.note(record, Step.RETIRE);
            }
        } else if (record.isIn(DockPhase.COOLDOWN)) {
            latches.step(dock, ghostsOf);
        } else if (record.isOwnedBy(me)) {
            asOwner.step(dock);
        } else {
            asGuest.step(dock);
        }
    }

    private Stream<DockSnapshot> docks() {
        return Stream.ofNullable(session.docks()).flatMap(docks -> docks.docks().stream());
    }

    private CompletableFuture<Optional<Refusal>> request(Verb verb, long craftId) {
        return session.request(new Command.Request(verb, craftId));
    }
}
