package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.router.core.internal.connection.LoopState;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Follows who counts towards the {@link Quorum} of a session. A joiner does once it has received the session, so that a router
 * which dies meanwhile leaves no voter without a log.
 */
final class Voters {
    List<Integer> settled = List.of();
    private List<Integer> current = List.of();

    static boolean mayVote(Player member) {
        return member.entry().verifier != null && !member.spectator && !member.runsRouter;
    }

    Quorum quorum(Player[] members) {
        return new Quorum(
                settled,
                current,
                idsOf(members, member -> !member.away && !member.runsRouter && member.entry().verifier != null));
    }

    /** Returns whether the voters have changed. The first one need not wait, since it stands in nobody's way. */
    boolean update(Player[] members) {
        Predicate<Player> votes = member -> mayVote(member) && member.entry().votes;
        if (Arrays.stream(members).noneMatch(votes)) {
            Arrays.stream(members).filter(Voters::mayVote).findFirst().ifPresent(first -> first.entry().votes = true);
        }
        List<Integer> before = current;
        current = idsOf(members, votes);
        return !current.equals(before);
    }

    /** One who has left by its own wish will never vote again, so no quorum needs to overlap in it. */
    void forget(int member) {
        settled = settled.stream().filter(id -> id != member).toList();
    }

    /**
     * For a router that is going while half of the voters are away: strikes one of those. With a single voter less, each new
     * quorum still shares a member with each old one. Returns whether it has.
     */
    boolean breakTie(Player[] members) {
        List<Integer> away = idsOf(members, member -> member.away && current.contains(member.id));
        if (away.isEmpty() || 2 * away.size() != current.size() || !settled.equals(current)) {
            return false;
        }
        forget(away.get(0));
        Arrays.stream(members)
                .filter(member -> member.id == away.get(0))
                .forEach(member -> member.entry().votes = false);
        return true;
    }

    boolean isPending(Player[] members) {
        return !settled.equals(current)
                || Arrays.stream(members).anyMatch(member -> mayVote(member) && !member.entry().votes);
    }

    /** Returns whether the members are to be told of a change. */
    boolean tick(Player[] members, LoopState loop) {
        boolean changes = !settled.equals(current) && hasSettled(members, loop);
        settled = changes ? current : settled;
        for (Player member : members) {
            Journal.Entry entry = member.entry();
            if (!entry.votes && mayVote(member) && Journal.hasReceived(member, entry.firstEventEnd, loop)) {
                entry.votes = true;
                changes = true;
            }
        }
        return changes;
    }

    /** A router that has lost most of the old voters plays on with those that it has. */
    private boolean hasSettled(Player[] members, LoopState loop) {
        List<Integer> remaining = idsOf(members, member -> settled.contains(member.id));
        Set<Integer> told =
                new HashSet<>(idsOf(members, member -> Journal.hasReceived(member, member.entry().votersEnd, loop)));
        return told.containsAll(remaining) || Quorum.isMajority(told, settled);
    }

    private static List<Integer> idsOf(Player[] members, Predicate<Player> filter) {
        return Arrays.stream(members).filter(filter).map(member -> member.id).toList();
    }
}
