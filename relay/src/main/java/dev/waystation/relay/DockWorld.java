package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftState;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The third level of the port: what a game adds to dock. Called on the game's thread only. Apart from {@link #decode}
 * and {@link #checkpoint}, a method that cannot do its job says so in its result and changes nothing.
 *
 * <p>A stack is made of parts, and a part that belongs to another player is tagged with that player.
 *
 * @param <C> the game's own type for a craft
 */
public interface DockWorld<C> extends WarpWorld {
    /** The craft with this id. Id 0 is never found. */
    Optional<C> find(long id);

    /** Takes out a craft that {@link #find} has just found. The fleet may become empty. */
    void remove(long id);

    /** Adds a craft and makes it active. It keeps its id if that is free and not 0, else gets a new one. */
    long adopt(C craft);

    /**
     * Joins a craft from outside the world onto the docker, which keeps its id, and tags its parts with {@code guest}.
     * A null guest means that the craft is the player's own, and stays untagged. Both are at this world's time. The
     * stack must encode to less than twice the size of the two together.
     */
    boolean fuse(long dockerId, C craft, @Nullable String guest);

    /** Takes off every part tagged with {@code guest}, wherever it sits, as an untagged craft with this id. */
    Optional<C> split(long stackId, String guest, long craftId);

    /** Whether the guest's parts are all together on top. Only an agent from {@link DockAgent#open} insists on it. */
    default boolean guestOnTop(C stack, String guest) {
        return true;
    }

    /** Tags the untagged parts with {@code from}, and untags those of {@code to}. */
    C retag(C stack, String from, String to);

    /** Whether a burn is running, which delays a transfer. */
    boolean midBurn(C stack);

    /** Where a craft is. It need not be in the world. */
    CraftState stateOf(C craft);

    /** The craft, which is not in the world, with this position and velocity. */
    C moved(C craft, Motion motion);

    /** The craft with its throttle closed and its controls at rest, as it is delivered to its owner. */
    C safe(C craft);

    /** Aims the active craft at a ghost, after undocking from it. */
    default void target(String owner, long craftId) {}

    /** Whether this player lets {@code owner} take the craft into a stack. See also {@link RelaySettings#withDockingRange}. */
    default boolean acceptsDock(String owner, long craftId) {
        return true;
    }

    /** The craft in the game's save form. One of over 1 MiB cannot change worlds. */
    byte[] encode(C craft);

    /**
     * Reads what {@link #encode} wrote, perhaps in another player's game.
     *
     * @throws IOException if it cannot; the craft then stays with the hub and the player is told
     */
    C decode(byte[] bytes) throws IOException;

    /**
     * Saves the world together with these bytes, in one atomic and durable write.
     *
     * @throws IOException if it cannot; no craft leaves or arrives until a later attempt succeeds
     */
    void checkpoint(byte[] relayState) throws IOException;

    /** The bytes that were saved with the world that is loaded; empty for a new game. */
    byte[] savedRelayState();
}
