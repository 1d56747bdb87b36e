package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.SEAT_LOST;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.SessionImage;
import dev.waystation.router.core.internal.session.SessionRebuilder;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One try at starting an epoch, from asking the members to commit until it starts or is withdrawn. */
final class Attempt {
    /**
     * A member that has committed.
     *
     * @param startedAt when the session's clock started by its reckoning, on this router's
     */
    record Commitment(Gathering.Waiter waiter, Report report, long startedAt) {}

    /** How long those who were asked may all be silent before the attempt goes on without them. */
    private static final long SILENCE_NANOS = SECONDS.toNanos(2);

    /** How long they may take altogether, since their reports hold memory that other sessions need. */
    private static final long LONGEST_NANOS = SECONDS.toNanos(30);

    final long epoch;
    final int host;
    final Map<Integer, Commitment> commitments = new LinkedHashMap<>();

    /** Whether its reports have been merged, so that it takes no more. */
    boolean closed;

    /** Whether they held the whole session. */
    boolean merged;

    private final Set<Integer> asked = new HashSet<>();
    private final Wait lead;
    private final boolean asksAllOfAll;
    private final long begunAt;
    private long heardAt;

    Attempt(long epoch, Wait lead, boolean asksAllOfAll, long now) {
        this.epoch = epoch;
        this.host = lead.host();
        this.lead = lead;
        this.asksAllOfAll = asksAllOfAll;
        this.begunAt = now;
        this.heardAt = now;
    }

    SurvivalMessage.Propose ask(Wait word) {
        asked.add(word.member());
        boolean sharesLog = !asksAllOfAll && word.epoch() == lead.epoch();
        return new SurvivalMessage.Propose(
                epoch, false, asksAllOfAll ? 0 : lead.member(), lead.first(), sharesLog ? lead.last() : 0);
    }

    void noteProgress(long now) {
        heardAt = now;
    }

    boolean isComplete(Set<Integer> waiting, long now) {
        return commitments.keySet().containsAll(waiting)
                || now - heardAt >= SILENCE_NANOS
                || now - begunAt >= LONGEST_NANOS;
    }

    /** Whether some who were asked have committed to a rival instead, or have gone away, as they do once that has started. */
    boolean leavesBehind(Map<Integer, Gathering.Waiter> waiters) {
        return hasRival(waiters.values())
                || asked.stream().anyMatch(member -> !commitments.containsKey(member) && !waiters.containsKey(member));
    }

    /** Whether so many have committed to a rival that this attempt should free its own members for that one. */
    boolean hasLost(Collection<Gathering.Waiter> waiters) {
        Set<Integer> possible = new HashSet<>(commitments.keySet());
        waiters.stream()
                .filter(waiter -> !isWithRival(waiter))
                .forEach(waiter -> possible.add(waiter.word().member()));
        return hasRival(waiters) && !lead.quorum().isMetBy(possible);
    }

    private boolean hasRival(Collection<Gathering.Waiter> waiters) {
        return waiters.stream().anyMatch(this::isWithRival);
    }

    private boolean isWithRival(Gathering.Waiter waiter) {
        return !commitments.containsKey(waiter.word().member())
                && waiter.word().promised() >= SurvivalMessage.roundOf(epoch);
    }

    /** Merges the reports, and throws unless they hold the whole session. */
    Merge merge(GuessThrottle throttle, long maxEntries) throws PayloadException, RequestRefusedException {
        closed = true;
        check(!commitments.isEmpty(), SEAT_LOST, "no member has committed");
        List<InetAddress> payers = commitments.values().stream()
                .map(each -> each.waiter.visitor().address())
                .toList();
        Merge merge = new Merge(
                commitments.values().stream().map(Commitment::report).toList(),
                new WorkLimit(throttle, payers),
                maxEntries);
        Report ofLead = merge.sources.get(lead.member());
        boolean hasLead = ofLead != null && ofLead.first().number() == lead.first() && ofLead.epoch() == lead.epoch();
        check(
                (asksAllOfAll || hasLead) && merge.state().store() != null,
                SEAT_LOST,
                "a part of the session is missing");
        merged = true;
        return merge;
    }

    /** Leaves out those who cannot prove their seats, and throws unless the rest are a quorum. */
    SessionRebuilder.Plan plan(Merge merge, SessionImage image) throws PayloadException, RequestRefusedException {
        Report state = merge.state();
        Map<Integer, Commitment> proved = new LinkedHashMap<>(commitments);
        proved.entrySet().removeIf(each -> {
            SessionImage.Member member = image.member(each.getKey());
            return member == null
                    || !member.isProvedBy(each.getValue().waiter.word().secret());
        });
        check(state.lineup().quorum().isMetBy(proved.keySet()), SEAT_LOST, "too few members have committed");
        check(
                host == 0 || (proved.containsKey(host) && merge.isFounder(host)),
                SEAT_LOST,
                "the new host is too far behind");
        Map<Integer, SessionRebuilder.Seat> seats = new LinkedHashMap<>();
        for (int member : image.memberIds()) {
            Commitment commitment = proved.get(member);
            Player visitor = commitment == null ? null : commitment.waiter.visitor();
            seats.put(member, new SessionRebuilder.Seat(visitor, merge.routed(member), merge.recipients(member)));
        }
        for (StoreEntry entry : requireNonNull(state.store())) {
            if (entry.version() <= 0
                    || entry.version() > PayloadReader.MAX_COUNT
                    || (entry.owner() != StoreEntry.NO_OWNER && !seats.containsKey(entry.owner()))) {
                throw new PayloadException("the entry " + entry.key() + " has an impossible version or owner");
            }
        }
        // The clock that is furthest ahead, so that nobody's has to run backwards.
        Commitment earliest =
                Collections.min(proved.values(), (one, other) -> Long.signum(one.startedAt - other.startedAt));
        return new SessionRebuilder.Plan(
                image,
                state,
                epoch,
                merge.history().last,
                earliest.startedAt,
                host,
                earliest.waiter.visitor().address(),
                seats);
    }
}
