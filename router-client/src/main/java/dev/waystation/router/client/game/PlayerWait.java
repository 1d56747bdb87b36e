package dev.waystation.router.client.game;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One wait for something from every player, such as their orders. It never blocks: the game loop calls {@link #check}.
 * A player whose slot is released is no longer waited for; one who is away still is. Use it from one thread.
 */
public final class PlayerWait {
    /** The last two are final. */
    public enum Status {
        WAITING,
        COMPLETE,
        TIMED_OUT
    }

    private final String what;
    private final PlayerSlots slots;
    private final Duration timeout;
    private final Network clock;
    private final Consumer<String> log;
    private final Set<Integer> arrived = new HashSet<>();
    private long startNanos;
    private @Nullable Long pausedAt;
    private long loggedSeconds;
    private Status status = Status.WAITING;

    /**
     * Starts to wait for every occupied slot, this peer's included.
     *
     * @param what names the wait in the log, as in "the orders of turn 3"
     * @param clock {@link Multiplayer#network}, so that the wait also runs in virtual time
     * @param log gets a line that names who is missing, once a second and at the timeout
     * @throws IllegalArgumentException if the timeout is not positive
     */
    public PlayerWait(String what, PlayerSlots slots, Duration timeout, Network clock, Consumer<String> log) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("the timeout is " + timeout + "; it must be positive");
        }
        this.what = Printable.escape(what);
        this.slots = slots;
        this.timeout = timeout;
        this.clock = clock;
        this.log = log;
        this.startNanos = clock.nanoTime();
    }

    /** Stops waiting for this slot. Saying so twice does no harm. */
    public void arrived(int slot) {
        arrived.add(slot);
    }

    /** Stops the clock, as when this peer's own link is interrupted and nobody could reach it. Saying so twice does no harm. */
    public void pause() {
        if (pausedAt == null) {
            pausedAt = clock.nanoTime();
        }
    }

    /** Lets the clock run on from where it was paused, if it was. */
    public void resume() {
        if (pausedAt != null) {
            startNanos += clock.nanoTime() - pausedAt;
            pausedAt = null;
        }
    }

    /** The occupied slots that have not arrived, lowest first. */
    public List<Integer> missing() {
        List<Integer> missing = new ArrayList<>(slots.occupied());
        missing.removeAll(arrived);
        return List.copyOf(missing);
    }

    /** Looks at the slots and the clock, and logs if a line is due. Once all have arrived it is complete, however late. */
    public Status check() {
        if (status != Status.WAITING) {
            return status;
        }
        List<Integer> missing = missing();
        Duration waited = Duration.ofNanos((pausedAt == null ? clock.nanoTime() : pausedAt) - startNanos);
        if (missing.isEmpty()) {
            status = Status.COMPLETE;
        } else if (waited.compareTo(timeout) >= 0) {
            status = Status.TIMED_OUT;
            report("gave up waiting", waited, missing);
        } else if (waited.toMillis() / 1000 > loggedSeconds) {
            loggedSeconds = waited.toMillis() / 1000;
            report("still waiting", waited, missing);
        }
        return status;
    }

    private void report(String state, Duration waited, List<Integer> missing) {
        String who = missing.stream().map(slots::describe).collect(Collectors.joining(", "));
        log.accept(state + " for " + what + " after " + waited.toMillis() + " ms; missing: " + who);
    }
}
