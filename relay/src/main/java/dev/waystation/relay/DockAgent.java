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
 * The half of the dock ledger that sits beside one world. For the game's thread. Get one from {@link Relay#docks}, or
 * {@link #open} one to run docking without the rest.
 *
 * <p>No method waits for the hub. A request's future holds its refusal, or nothing if it was accepted; it never fails.
 * In process it is already complete. Otherwise a later tick completes it, so the game's thread must not wait on it.
 * Where a request takes a craft id, 0 means the oldest dock, except in {@link #requestUndock}.
 */
public final class DockAgent {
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

    /** Starts a dock in which this player flies the stack. Range is not checked. */
    public CompletableFuture<Optional<Refusal>> claim(long craftId, String guest, long guestCraftId) {
        return session.request(new Command.Claim(craftId, guest, guestCraftId));
    }

    /** Calls off a dock that has not fused yet, from either side. */
    public CompletableFuture<Optional<Refusal>> cancelClaim(long craftId) {
        return request(Verb.CANCEL, craftId);
    }

    /** Asks for this player's craft back from the stack that it rides in. */
    public CompletableFuture<Optional<Refusal>> requestUndock(long craftId) {
        return request(Verb.UNDOCK, craftId);
    }

    /** Sends the guest's craft home, as a parcel if they are offline. */
    public CompletableFuture<Optional<Refusal>> requestRelease(long stackId) {
        return request(Verb.RELEASE, stackId);
    }

    /** Hands the stack to its guest, once any burn is over. */
    public CompletableFuture<Optional<Refusal>> requestTransfer(long stackId) {
        return request(Verb.TRANSFER, stackId);
    }

    /** What {@link #requestTransfer} would answer. Changes nothing. */
    public CompletableFuture<Optional<Refusal>> transferRefusal(long stackId) {
        return request(Verb.CHECK_TRANSFER, stackId);
    }

    /** Takes over the stack that this player's craft rides in, if its owner is offline. */
    public CompletableFuture<Optional<Refusal>> reclaim(long craftId) {
        return request(mode == DockMode.PER_TICK ? Verb.RECLAIM_ANYWHERE : Verb.RECLAIM, craftId);
    }

    /** Whether a craft is a stack shared with another player. The game must not add or take off its parts. */
    public boolean isShared(long craftId) {
        return custody.isShared(craftId);
    }

    /** Fuses another of this player's craft onto a shared stack. False if it cannot be done now. */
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

    /** Saves the game through {@link DockWorld#checkpoint}. Every save of a shared world must go through here. */
    public void checkpoint() throws IOException {
        custody.checkpoint();
    }

    /** This player's docks, as last heard from the hub. */
    public List<DockRecord> records() {
        return docks().map(DockSnapshot::record)
                .filter(record -> record.involves(me))
                .toList();
    }

    /** The stack that this player rides in, as of the last reconcile. */
    public Optional<RidingLink> riding() {
        if (ridden == null || session.ended() != null) {
            return Optional.empty();
        }
        DockRecord.Party owner = ridden.owner();
        CraftReport report = session.others.report(owner.player());
        return Optional.of(new RidingLink(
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

    /**
     * Takes one step in each of this player's docks, and returns the chips that came of it. Call it every tick, unless
     * the agent belongs to a {@link Relay}, whose tick does so.
     */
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
