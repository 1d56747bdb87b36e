package dev.waystation.router.core.internal.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.router.core.internal.session.Player;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The members of one session who wait at this router, and when to ask them to commit. It only decides, and sends nothing. */
final class Gathering {
    /** A member's connection to this router, and its latest word. */
    record Waiter(Player visitor, Wait word) {}

    /** How long a quorum waits for the others who were present. */
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(1500);

    /** How much later each further successor asks, so that the first usually has no rival. */
    private static final long RANK_NANOS = MILLISECONDS.toNanos(300);

    private static final long RETRY_NANOS = MILLISECONDS.toNanos(500);
    private static final int PATIENT_ATTEMPTS = 2;

    private static final Comparator<Wait> PROGRESS =
            Comparator.comparingLong(Wait::epoch).thenComparingLong(Wait::last);

    /** Those of the first to come. Any other member has one of them too. */
    RecoveryIds ids;

    final long since;
    final Map<Integer, Waiter> waiters = new LinkedHashMap<>();

    @Nullable
    Attempt attempt;

    private int failures;
    private boolean asksAllOfAll;
    private int round;
    private long retryAt;
    private OptionalLong quorumSince = OptionalLong.empty();

    Gathering(RecoveryIds ids, long now) {
        this.ids = ids;
        this.since = now;
        this.retryAt = now;
    }

    /** Of two for one seat, as when a game hangs and its player has rejoined, the one that has seen more counts. */
    void add(Waiter waiter) {
        waiters.merge(
                waiter.word.member(),
                waiter,
                (known, next) -> PROGRESS.compare(known.word, next.word) > 0 ? known : next);
    }

    boolean has(Player visitor) {
        return waiters.values().stream().anyMatch(waiter -> waiter.visitor.equals(visitor));
    }

    /** The word of the one who has seen most. */
    Wait lead() {
        return waiters.values().stream().map(Waiter::word).max(PROGRESS).orElseThrow();
    }

    /** Whether to make an attempt now. */
    boolean isDue(long now) {
        Wait lead = lead();
        // One member alone cannot tell a router that has gone from a line that has.
        boolean convinced = waiters.size() > 1 || lead.certain();
        if (!convinced
                || !lead.quorum().isMetBy(waiters.keySet())
                || (lead.host() != 0 && !waiters.containsKey(lead.host()))) {
            quorumSince = OptionalLong.empty();
            return false;
        }
        quorumSince = OptionalLong.of(quorumSince.orElse(now));
        long patience = waiters.keySet().containsAll(lead.quorum().present()) ? 0 : PATIENCE_NANOS;
        long turn = now - lead.rank() * RANK_NANOS;
        return turn - quorumSince.getAsLong() >= patience && turn - retryAt >= 0;
    }

    /** Starts an attempt in a round above all that the waiters have committed to. */
    Attempt begin(int salt, long now) {
        waiters.values().forEach(waiter -> round = Math.max(round, waiter.word.promised()));
        round = Math.min(round, SurvivalMessage.roundOf(PayloadReader.MAX_COUNT) - 2) + 1;
        long epoch = (long) round << Integer.SIZE | Integer.toUnsignedLong(salt);
        attempt = new Attempt(epoch, lead(), asksAllOfAll, now);
        return attempt;
    }

    /** Whether to try again rather than leave members behind, who might then come too late. */
    boolean canAffordRetry() {
        return failures < PATIENT_ATTEMPTS;
    }

    boolean hasTried() {
        return failures > 0;
    }

    /** Returns whether it is the first to fail. */
    boolean abandon(long now) {
        // Relying on one member for what all have may be why the reports did not merge. Not doing so may take too much
        // memory.
        asksAllOfAll = !asksAllOfAll && attempt != null && attempt.closed && !attempt.merged;
        attempt = null;
        retryAt = now + RETRY_NANOS;
        return failures++ == 0;
    }
}
