package dev.waystation.router.testkit.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Reason;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the seats of a finished run to the promises. It knows only what players sent and saw, and nothing of the router. */
final class Audit {
    private static final Map<Reason.Kind, LeaveReason> REASONS = Map.of(
            Reason.Kind.LEFT, LeaveReason.LEFT,
            Reason.Kind.REMOVED, LeaveReason.REMOVED,
            Reason.Kind.BANNED, LeaveReason.BANNED,
            Reason.Kind.TOO_SLOW, LeaveReason.TOO_SLOW);

    private Audit() {}

    static void require(boolean condition, Supplier<String> problem) {
        if (!condition) {
            throw new AssertionError(problem.get());
        }
    }

    static void check(List<Seat> seats) {
        seats.forEach(seat -> require(seat.closedAs != null, () -> seat + " never had its closed event"));
        Map<Integer, List<Seat>> sessions = seats.stream()
                .filter(seat -> seat.session != 0)
                .collect(groupingBy(seat -> seat.session, LinkedHashMap::new, toList()));
        for (List<Seat> members : sessions.values()) {
            Set<Event> routed = Collections.newSetFromMap(new IdentityHashMap<>());
            members.forEach(member -> routed.addAll(member.seen));
            members.stream().filter(member -> member.life() == 0).forEach(Audit::checkArrivals);
            members.forEach(member -> checkNothingLost(member, members, routed));
            members.forEach(Audit::checkReason);
            members.forEach(Audit::checkCommonOrder);
        }
    }

    /** A rejoin may skip messages, but it repeats none. */
    private static void checkArrivals(Seat reader) {
        Map<Seat, Integer> latest = new HashMap<>();
        for (Event event :
                reader.lives.stream().flatMap(life -> life.seen.stream()).toList()) {
            if (event instanceof Event.Letter letter) {
                require(
                        letter.from().session == reader.session,
                        () -> "crossed sessions: " + reader + " got " + letter);
                require(letter.isFor(reader), () -> "misdelivered: " + reader + " got " + letter);
                Integer before = latest.put(letter.from().player, letter.number());
                require(
                        before == null || before < letter.number(),
                        () -> "doubled or overtaken: " + reader + " got " + letter + " after message " + before);
            }
        }
    }

    /** What is missing of a sender's messages can only be the end of them, and only if one of the two was cut short. */
    private static void checkNothingLost(Seat reader, List<Seat> senders, Set<Event> routed) {
        Set<Event> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.addAll(reader.seen);
        for (Seat sender : senders) {
            boolean owed = (reader.survived && sender.survived)
                    || (sender.closedAs == Reason.Kind.LEFT && reader.seen.contains(new Event.Left(sender.player)));
            for (int number = sender.sent.size() - 1; number >= 0; number--) {
                Event.Letter letter = sender.sent.get(number);
                if (!letter.from().equals(sender)) {
                    continue;
                }
                boolean arrived = seen.contains(letter);
                owed |= reader.survived && routed.contains(letter);
                require(
                        arrived || !owed || !letter.dueTo().contains(reader),
                        () -> "lost: %s (closed as %s) never got %s (closed as %s)"
                                .formatted(reader, reader.closedAs, letter, sender.closedAs));
                owed |= arrived;
            }
        }
    }

    private static void checkReason(Seat seat) {
        LeaveReason told = seat.player.leftAs;
        LeaveReason own = seat.stock ? null : REASONS.get(seat.closedAs);
        require(
                told == null || own == null || told == own,
                () -> "inconsistent: " + seat + " was closed as " + seat.closedAs + ", and the others heard " + told);
    }

    /** From the moment that a newcomer joins or rejoins until either goes, both see the same events in the same order. */
    private static void checkCommonOrder(Seat elder) {
        for (int at = 0; at < elder.seen.size(); at++) {
            Seat newcomer = arrivalIn(elder.seen.get(at));
            if (newcomer != null) {
                List<Event> elders = shared(elder.seen.subList(at + 1, elder.seen.size()), elder, newcomer);
                List<Event> newcomers = shared(newcomer.seen, newcomer, elder);
                for (int i = 0; i < Math.min(elders.size(), newcomers.size()); i++) {
                    Event one = elders.get(i);
                    Event other = newcomers.get(i);
                    require(
                            one.equals(other),
                            () -> "no common order: " + elder + " saw " + one + " where " + newcomer + " saw " + other);
                }
                checkNotBehind(elder, elders, newcomer, newcomers);
                checkNotBehind(newcomer, newcomers, elder, elders);
            }
        }
    }

    private static @Nullable Seat arrivalIn(Event event) {
        if (event instanceof Event.Rejoined rejoined) {
            return rejoined.life();
        }
        return event instanceof Event.Joined joined ? joined.who() : null;
    }

    private static void checkNotBehind(Seat seat, List<Event> its, Seat other, List<Event> others) {
        boolean mustHaveAll = seat.heardEverything() || seat.seen.contains(new Event.Left(other.player));
        // A survivor's record is whole up to the settling, and what is seen after that is only the others going.
        List<Event> missed = others.subList(Math.min(its.size(), others.size()), others.size());
        require(
                !mustHaveAll || missed.stream().allMatch(event -> seat.survived && isOfGoingHome(event)),
                () -> "lost: " + seat + " never saw " + missed.get(0) + ", which " + other + " saw");
    }

    private static boolean isOfGoingHome(Event event) {
        return event instanceof Event.Left || event instanceof Event.NewOwner;
    }

    /** The events, up to the other's leaving or its next life, that were for both. */
    private static List<Event> shared(List<Event> events, Seat seat, Seat other) {
        Event end = new Event.Left(other.player);
        return events.stream()
                .takeWhile(event -> !event.equals(end))
                .takeWhile(event -> !(event instanceof Event.Rejoined next && other.lives.contains(next.life())))
                .filter(event -> event.isFor(seat) && event.isFor(other))
                .toList();
    }
}
