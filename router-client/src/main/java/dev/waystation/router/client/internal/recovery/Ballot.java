package dev.waystation.router.client.internal.recovery;

import static dev.waystation.protocol.internal.message.SurvivalMessage.roundOf;

import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import java.util.ArrayList;
import java.util.List;

/**
 * The epochs that a member has committed to. It is bound to one at most in a round, so only one successor can have a quorum in it. From
 * then on it takes nothing from its old router, whose order would differ from the one that it has reported.
 */
public final class Ballot {
    /** Those that may have started. */
    private final List<Long> binding = new ArrayList<>();

    /** Those of the promised round, whether they still bind or not. */
    private final List<Long> tried = new ArrayList<>();

    private long epoch;
    private int promised;

    /** The epoch that the member is in. */
    public long epoch() {
        return epoch;
    }

    public int promisedRound() {
        return promised;
    }

    public boolean isBound() {
        return !binding.isEmpty();
    }

    /** Returns whether the member has committed. */
    public boolean commit(Propose proposal) {
        int round = roundOf(proposal.epoch());
        boolean allowed = proposal.started()
                ? proposal.epoch() > epoch && binding.stream().allMatch(other -> roundOf(other) <= round)
                : round > promised || (round == promised && isFreeFor(proposal.epoch()));
        if (allowed) {
            promised = Math.max(promised, round);
            tried.add(proposal.epoch());
            tried.removeIf(other -> roundOf(other) < promised);
            binding.add(proposal.epoch());
        }
        return allowed;
    }

    public void onWithdrawn(long withdrawn) {
        binding.removeIf(other -> other == withdrawn);
    }

    public void enter(long started) {
        epoch = started;
        promised = Math.max(promised, roundOf(started));
        binding.clear();
    }

    /** An epoch that has been withdrawn never starts, so its members may join its rival. */
    private boolean isFreeFor(long rival) {
        return promised > roundOf(epoch)
                && !tried.contains(rival)
                && binding.stream().noneMatch(other -> roundOf(other) == promised);
    }
}
