package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.GameMessage.Reach;
import dev.waystation.protocol.internal.recovery.LogEntry;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.recovery.SentFrames;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What is kept of a {@link Merge}, in order to tell whether a member that had no part in it can go on with nothing lost. */
final class History {
    /**
     * An entry of the order, without its content.
     *
     * @param delivered whether every recipient has it or is being sent it
     */
    private record Place(long number, boolean delivered) {}

    /** One member's part in the order. It is known to have received all that was for it up to the last number. */
    private record Stream(long since, long start, long routed, long received) {}

    /** Stands for whoever gets a message that is sent again, if the session has another owner by then. It is no member's id. */
    static final int NEXT_OWNER = -1;

    /** Beyond this many, working out whom each message may have been for is not worth the time. */
    private static final int MAX_OWNERS = 8;

    // The numbers of its first and last entries.
    final long first;
    final long last;

    /** The epoch of each event, by its number. */
    private final NavigableMap<Long, Long> events = new TreeMap<>();

    /** All who have owned the session meanwhile. */
    private final Set<Integer> owners = new HashSet<>();

    private final boolean authority;
    private final Map<Long, Place> places = new HashMap<>();
    private final Map<Integer, Stream> streams = new HashMap<>();

    /** By sender and then by recipient, the position of the first message that no founder has received. */
    private final Map<Integer, Map<Integer, Integer>> unheard = new HashMap<>();

    private int unheardCount;
    private int lastOwner;

    History(Event start, long last) {
        this.first = start.number();
        this.last = last;
        this.authority = start.authority();
        events.put(first, start.epoch());
        owners.add(start.owner());
        lastOwner = start.owner();
    }

    int size() {
        return places.size() + events.size() + streams.size() + unheardCount;
    }

    void requireWithin(long entries) throws RequestRefusedException {
        check(size() <= entries, ROUTER_FULL, "the router has too little memory for the session");
    }

    void add(LogEntry entry) {
        if (entry instanceof Event event) {
            events.put(event.number(), event.epoch());
            owners.add(event.owner());
            lastOwner = event.owner();
        }
        boolean delivered = !(entry instanceof GameMessage message)
                || message.hasBody()
                || message.reach() == Reach.ONE
                || message.reach() == Reach.OWNER;
        places.put(keyOf(entry.sender(), entry.position()), new Place(entry.number(), delivered));
    }

    void addUnheard(int sender, int position, int recipient) {
        if (unheard.computeIfAbsent(sender, key -> new HashMap<>()).putIfAbsent(recipient, position) == null) {
            unheardCount++;
        }
    }

    void addStream(int member, long since, long start, long routed, long received) {
        streams.put(member, new Stream(since, start, routed, received));
    }

    /** Whether a report is of the stream that starts at this event, and not of one before a rejoin. */
    boolean isIntroducedAt(Report report, long number) {
        return number == first ? report.since() <= first : report.since() == number;
    }

    /**
     * The member's list of recipients at the place from which it is to send again, or null if its report does not fit.
     *
     * @param members those who are still in the session
     * @param owner who owns it now, or 0
     */
    @Nullable
    List<Integer> fit(Report report, Set<Integer> members, int owner, WorkLimit work)
            throws PayloadException, RequestRefusedException {
        long looks = (long) report.sent().count() * Math.min(owners.size(), MAX_OWNERS)
                + report.log().size();
        work.spend(looks * streams.size());
        Stream stream = streams.get(report.member());
        if (stream == null
                || !isIntroducedAt(report, stream.since)
                || owners.size() > MAX_OWNERS
                || !hasAllOf(report, members, owner)) {
            return null;
        }
        List<Long> undelivered = new ArrayList<>();
        SentFrames.Cursor sent = report.sent().start();
        boolean found = sent.moveTo(stream.start, (frame, end, recipients) -> {})
                && sent.moveTo(stream.routed, (frame, end, recipients) -> {
                    Place place = places.get(keyOf(report.member(), (int) end));
                    if (Addressing.kindOf(frame) != null
                            && (place == null || !place.delivered)
                            && owners.stream()
                                    .anyMatch(each -> mayLack(
                                            members,
                                            Addressing.recipients(frame, report.member(), recipients, each, authority),
                                            place))) {
                        undelivered.add(end);
                    }
                });
        return found && undelivered.isEmpty() ? sent.recipients() : null;
    }

    private boolean mayLack(Set<Integer> members, IntPredicate recipients, @Nullable Place place) {
        return members.stream()
                .filter(recipients::test)
                .map(streams::get)
                .anyMatch(stream -> stream != null && (place == null || stream.received < place.number));
    }

    private boolean hasAllOf(Report report, Set<Integer> members, int owner) {
        long end = 0;
        for (LogEntry entry : report.log()) {
            if (!(entry instanceof GameMessage message) || message.reach() == Reach.ALL) {
                end = entry.number();
            }
            Place place = places.get(keyOf(entry.sender(), entry.position()));
            if (entry instanceof GameMessage message
                    && entry.number() > first
                    && (place == null || place.number != entry.number())
                    && !mayMove(message, report.member(), members, owner)) {
                return false;
            }
        }
        // Each epoch starts with an event, so logs that agree in their last one have not parted ways before it.
        Event own = report.lastEvent();
        return Map.entry(own.number(), own.epoch()).equals(events.floorEntry(end));
    }

    /**
     * Whether nobody could tell that a message which only this member has received comes later in the order. The member drops
     * its copy. Anyone else who is yet to get it, or an earlier one of its sender's, could see an effect before its cause.
     */
    private boolean mayMove(GameMessage message, int member, Set<Integer> members, int owner) {
        Stream sender = streams.get(message.sender());
        if (message.reach() == Reach.ALL || (message.reach() == Reach.OWNER && member != owner)) {
            return false;
        }
        if (sender == null || !members.contains(message.sender())) {
            return true;
        }
        // A sender who is late too fits only if what it has sent this far has arrived.
        return sender.received == 0
                ? message.position() - (int) sender.routed <= 0
                : unheard.getOrDefault(message.sender(), Map.of()).entrySet().stream()
                        .filter(each -> each.getKey() != member && each.getValue() - message.position() <= 0)
                        .noneMatch(each ->
                                each.getKey() == NEXT_OWNER ? owner != lastOwner : members.contains(each.getKey()));
    }

    private static long keyOf(int sender, int position) {
        return (long) sender << Integer.SIZE | Integer.toUnsignedLong(position);
    }
}
