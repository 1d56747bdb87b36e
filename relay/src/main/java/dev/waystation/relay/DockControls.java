package dev.waystation.relay;

import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A player's controls for docking and saving, from {@link Relay#docks}. For the game's thread.
 *
 * <p>No method waits for the hub. A request's future holds its refusal, or nothing if it was accepted; it never fails.
 * In process it is already complete. Otherwise a later tick completes it, so the game's thread must not wait on it.
 * Where a request takes a craft id, 0 means the oldest dock, except in {@link #claim} and {@link #requestUndock}.
 */
public sealed interface DockControls permits DockAgent {
    /** Starts a dock in which this player flies the stack. Range is not checked. */
    CompletableFuture<Optional<Refusal>> claim(long craftId, String guest, long guestCraftId);

    /** Calls off a dock that has not fused yet, from either side. */
    CompletableFuture<Optional<Refusal>> cancelClaim(long craftId);

    /** Asks for this player's craft back from the stack that it rides in. */
    CompletableFuture<Optional<Refusal>> requestUndock(long craftId);

    /** Sends the guest's craft home, as a parcel if they are offline. */
    CompletableFuture<Optional<Refusal>> requestRelease(long stackId);

    /** Hands the stack to its guest, once any burn is over. */
    CompletableFuture<Optional<Refusal>> requestTransfer(long stackId);

    /** What {@link #requestTransfer} would answer. Changes nothing. */
    CompletableFuture<Optional<Refusal>> transferRefusal(long stackId);

    /** Takes over the stack that this player's craft rides in, if its owner is offline or an undock is overdue. */
    CompletableFuture<Optional<Refusal>> reclaim(long craftId);

    /** Whether a craft is a stack shared with another player. The game must not add or take off its parts. */
    boolean isShared(long craftId);

    /** Fuses another of this player's craft onto a shared stack. False if it cannot be done now. */
    boolean attach(long stackId, long craftId);

    /**
     * Saves the game through {@link DockWorld#checkpoint}. Every save of a shared world must go through here.
     *
     * @throws IOException if the world did
     */
    void checkpoint() throws IOException;

    /** This player's docks, as last heard from the hub. */
    List<DockRecord> records();
}
