package dev.waystation.router.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.LogEntry;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.recovery.SentFrames;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes one order out of the reports of a session's members. Each log is a part of what the last router did, so their union
 * has no conflicts. A message that nobody has received goes just before its sender's next entry that somebody has. If there is
 * none, it is left to the sender to send again.
 */
final class Merge {
    /** An entry of the order that a member may still lack, and the members that it is for. */
    record Delivery(LogEntry entry, IntPredicate recipients) {}

    /** One member's stream, as far as the order has got. */
    private static final class Stream {
        /** The number of the event that introduced it, or of the order's first. */
        final long since;

        final long start;
        long routed;

        /** Null unless the member's report is part of the order. */
        SentFrames.@Nullable Cursor sent;

        Stream(long since, long start) {
            this.since = since;
            this.start = start;
            this.routed = start;
        }
    }

    final List<Delivery> deliveries = new ArrayList<>();

    /** The reports that the order is made of, by member. */
    final Map<Integer, Report> sources = new LinkedHashMap<>();

    private final NavigableMap<LogEntry, LogEntry> order = new TreeMap<>(LogEntry.ORDER);
    private final Map<Integer, Stream> streams = new HashMap<>();
    private final History history;
    private Event latest;

    /** The history may take this many entries. */
    Merge(Collection<Report> reports, WorkLimit work, long maxEntries)
            throws PayloadException, RequestRefusedException {
        latest = unite(inLine(reports));
        history = new History(latest, order.lastKey().number());
        sources.values().removeIf(report -> report.last().number() < history.first);
        work.spend(steps());
        for (int member : latest.positions().keySet()) {
            open(member, latest);
        }
        for (LogEntry entry : order.tailMap(latest, false).values()) {
            place(entry);
            history.requireWithin(maxEntries);
        }
        for (Report report : sources.values()) {
            noteRest(report);
            history.requireWithin(maxEntries);
        }
        streams.forEach((member, stream) -> history.addStream(
                member,
                stream.since,
                stream.start,
                stream.routed,
                stream.sent == null
                        ? 0
                        : requireNonNull(sources.get(member)).last().number()));
        history.requireWithin(maxEntries);
    }

    History history() {
        return history;
    }

    /** The report that has the session as of the order's end, and if possible the store too. */
    Report state() {
        return Collections.max(
                sources.values(),
                Comparator.comparingLong((Report report) -> report.lastEvent().number())
                        .thenComparing(report -> report.store() != null));
    }

    /** Whether all that this member has sent and received is accounted for. */
    boolean isFounder(int member) {
        Stream stream = streams.get(member);
        return stream != null && stream.sent != null;
    }

    /** Whether a member is to be sent an entry. One that is missing is sent all, and drops what it has had. */
    boolean lacks(int member, Delivery delivery) {
        Stream stream = streams.get(member);
        return stream != null
                && delivery.entry.number() > stream.since
                && delivery.recipients.test(member)
                && (stream.sent == null
                        || LogEntry.ORDER.compare(
                                        delivery.entry,
                                        requireNonNull(sources.get(member)).last())
                                > 0);
    }

    long routed(int member) throws PayloadException {
        Stream stream = streams.get(member);
        if (stream == null) {
            throw new PayloadException("member " + member + " has never been introduced");
        }
        return stream.routed;
    }

    List<Integer> recipients(int member) {
        Stream stream = streams.get(member);
        return stream == null || stream.sent == null ? List.of() : stream.sent.recipients();
    }

    /** Those of the latest epoch, and those from which it was made. Any other may have gone a way that the session has not. */
    private static List<Report> inLine(Collection<Report> reports) {
        long epoch = reports.stream().mapToLong(Report::epoch).max().orElseThrow();
        Set<Integer> founders = new HashSet<>();
        reports.stream()
                .filter(report -> report.epoch() == epoch)
                .forEach(report -> founders.addAll(report.founders()));
        return reports.stream()
                .filter(report -> report.epoch() == epoch || founders.contains(report.member()))
                .sorted(Comparator.comparingLong(report -> report.first().number()))
                .toList();
    }

    /** Joins the logs that leave no gap, and returns the event from which the order counts. */
    private Event unite(List<Report> reports) {
        Event first = reports.get(0).first();
        for (Report report : reports) {
            boolean follows = order.isEmpty() || order.get(report.first()) instanceof Event;
            // A joiner whose arrival nobody else has heard of knows a session that the others cannot be brought up to.
            if (follows || report.startsStable()) {
                first = report.startsStable() ? report.first() : first;
                sources.put(report.member(), report);
                report.log()
                        .forEach(entry -> order.merge(entry, entry, (known, other) -> isWhole(known) ? known : other));
            }
        }
        return first;
    }

    /** Each entry and each frame that was sent may be looked at for each stream. */
    private long steps() {
        long opened = latest.positions().size()
                + order.tailMap(latest, false).values().stream()
                        .mapToLong(entry -> entry instanceof Event event
                                ? event.introduced().size()
                                : 0)
                        .sum();
        long frames = sources.values().stream()
                .mapToLong(report -> report.sent().count())
                .sum();
        return opened * (order.size() + frames);
    }

    private void open(int member, Event event) throws PayloadException {
        Stream stream = new Stream(event.number(), event.positions().getOrDefault(member, 0L));
        streams.put(member, stream);
        Report report = sources.get(member);
        if (report != null && history.isIntroducedAt(report, event.number())) {
            SentFrames.Cursor sent = report.sent().start();
            stream.sent = sent.moveTo(stream.start, (frame, end, recipients) -> {}) ? sent : null;
        }
    }

    private void place(LogEntry entry) throws PayloadException {
        Stream stream = streams.get(entry.sender());
        int before = deliveries.size();
        if (stream != null && entry.position() - (int) stream.routed > 0) {
            stream.routed = LogEntry.widen(entry.position(), stream.routed);
            if (stream.sent != null
                    && !stream.sent.moveTo(
                            stream.routed, (frame, end, list) -> resend(entry, frame, (int) end, list))) {
                throw new PayloadException("member " + entry.sender() + " has not sent what another has received");
            }
        }
        boolean resent = deliveries.size() > before
                && LogEntry.ORDER.compare(deliveries.get(deliveries.size() - 1).entry, entry) == 0;
        if (entry instanceof Event event) {
            if (!FrameHeader.isFrameSize(event.toFrame().frameSize())) {
                throw new PayloadException("an event is larger than any frame");
            }
            latest = event;
            add(event, member -> true);
            for (int member : event.introduced()) {
                open(member, event);
            }
        } else if (!resent && entry instanceof GameMessage message) {
            if (message.hasBody()) {
                add(message, member -> member != message.sender() || message.includesSender());
            } else {
                history.add(message);
            }
        }
    }

    /** For what a member has sent after its last entry, and will send again. */
    private void noteRest(Report report) throws PayloadException {
        if (isFounder(report.member())) {
            SentFrames.Cursor rest = report.sent().start();
            rest.moveTo(routed(report.member()), (frame, end, list) -> {});
            rest.moveTo(Long.MAX_VALUE, (frame, end, list) -> {
                noteUnheard(report.member(), frame, (int) end, list);
                if (Addressing.dependsOnOwner(frame, latest.authority())) {
                    history.addUnheard(report.member(), (int) end, History.NEXT_OWNER);
                }
            });
        }
    }

    private void noteUnheard(int sender, FrameHeader frame, int end, List<Integer> list) {
        if (Addressing.kindOf(frame) != null) {
            IntPredicate recipients = Addressing.recipients(frame, sender, list, latest.owner(), latest.authority());
            streams.keySet().stream()
                    .filter(recipients::test)
                    .forEach(member -> history.addUnheard(sender, end, member));
        }
    }

    /** Takes a frame that its sender sent up to an entry, and routes it as the last router did. */
    private void resend(LogEntry next, FrameHeader frame, int end, List<Integer> list) {
        FrameType kind = Addressing.kindOf(frame);
        if (kind == null || (next instanceof Event && end == next.position())) {
            return; // The event has the outcome of that frame.
        }
        int sender = next.sender();
        if (end != next.position()) {
            noteUnheard(sender, frame, end, list);
        }
        boolean trusted = Addressing.isTrusted(sender, latest.owner(), latest.authority());
        int flags = GameMessage.Reach.of(kind, frame, trusted).flags(frame.flags());
        byte[] body = Arrays.copyOfRange(
                frame.array(), frame.offset() + FrameHeader.BYTES, frame.offset() + frame.frameSize());
        add(
                new GameMessage(next.number(), sender, end, flags, frame.payloadSize(), body),
                Addressing.recipients(frame, sender, list, latest.owner(), latest.authority()));
    }

    private void add(LogEntry entry, IntPredicate recipients) {
        deliveries.add(new Delivery(entry, recipients));
        history.add(entry);
    }

    private static boolean isWhole(LogEntry entry) {
        return !(entry instanceof GameMessage message) || message.hasBody();
    }
}
