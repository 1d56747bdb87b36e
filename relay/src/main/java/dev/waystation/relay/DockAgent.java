package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.Command.Verb;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.dock.DockMode;
import dev.waystation.relay.internal.dock.DockReconciler;
import dev.waystation.relay.internal.session.HubSession;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * The half of the dock ledger that sits beside one world. For the game's thread.
 *
 * <p>Only a game that does without {@link Relay} needs this type. It {@linkplain #open opens} one, and calls
 * {@link #reconcile} each tick.
 */
public final class DockAgent implements DockControls {
    final Custody<?> custody;
    final DockReconciler reconciler;

    private final HubSession session;
    private final Ghosts ghosts;
    private final DockMode mode;

    DockAgent(Custody<?> custody, RelaySettings settings, DockMode mode) {
        this.custody = custody;
        this.reconciler = new DockReconciler(custody, settings.tuning, mode);
        this.session = custody.session;
        this.ghosts = new Ghosts(settings);
        this.mode = mode;
    }

    /**
     * Starts docking for a world that has just been loaded. Reconcile before the world runs.
     *
     * @throws IllegalArgumentException if the world's saved relay state is damaged or from a later version
     */
    public static DockAgent open(DockWorld<?> world, RelayLink link, String handle, RelaySettings settings) {
        return new DockAgent(
                new Custody<>(world, link, handle, settings.tuning, new SecureRandom()::nextLong, false),
                settings,
                DockMode.BY_HAND);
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
        return request(Verb.RELEASE, reconciler.stackMeantBy(stackId));
    }

    @Override
    public CompletableFuture<Optional<Refusal>> requestTransfer(long stackId) {
        return request(Verb.TRANSFER, reconciler.stackMeantBy(stackId));
    }

    @Override
    public CompletableFuture<Optional<Refusal>> transferRefusal(long stackId) {
        return request(Verb.CHECK_TRANSFER, reconciler.stackMeantBy(stackId));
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
        return reconciler.attach(stackId, craftId);
    }

    @Override
    public void checkpoint() throws IOException {
        custody.checkpoint();
    }

    @Override
    public List<DockRecord> records() {
        return reconciler.records();
    }

    /** The stack that this player rides in, as of the last reconcile. */
    public Optional<Ride> riding() {
        return reconciler.riding();
    }

    /** Why the hub has ended this session, such as {@link Refusal.Cause#STALE_SAVE}. */
    public Optional<Refusal> ended() {
        return Optional.ofNullable(session.ended());
    }

    /** Takes one step in each of this player's docks, and returns the chips that came of it. */
    public List<Chip> reconcile() {
        session.tick();
        var unused = session.takeStartAt(); // The game sets its own clock.
        reconciler.takeSteps(
                owner -> ghosts.ghostsFor(
                        custody.world,
                        Stream.ofNullable(session.others.report(owner)).toList(),
                        Map.of()),
                record -> true);
        return custody.takeChips();
    }

    private CompletableFuture<Optional<Refusal>> request(Verb verb, long craftId) {
        return session.request(new Command.Request(verb, craftId));
    }
}
