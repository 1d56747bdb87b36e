package dev.waystation.router.client.internal.recovery;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.GameMessage.Reach;
import dev.waystation.protocol.internal.recovery.Lineup;
import dev.waystation.protocol.internal.recovery.LogEntry;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.recovery.SentFrames;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a member has received since the last stable mark, and the session as of the end of that. Unlike all that the game sees,
 * it follows what has arrived and not what has been polled.
 */
public final class MemberLog {
    /** What an entry takes besides its content. */
    private static final int ENTRY_BYTES = 64;

    /** Four times what a router lets the logs hold. */
    private static final long MIN_BOUND_BYTES = 16 << 20;

    private final int self;
    private final long boundBytes;
    private final Deque<LogEntry> entries = new ArrayDeque<>();
    private final Map<Integer, SecretBytes> records = new LinkedHashMap<>();
    private final NavigableMap<StoreKey, StoreEntry> store = new TreeMap<>();

    /** This member's lists of recipients, by the position in its stream from which each holds. */
    private final NavigableMap<Long, List<Integer>> recipients = new TreeMap<>();

    /** By sender, the last message but for broadcasts that it had before coming late to an epoch. */
    private final Map<Integer, LogEntry> hadBefore = new HashMap<>();

    private @Nullable Lineup lineup;
    private List<Integer> founders = List.of();
    private long heldBytes;
    private long since;
    private boolean startsStable;
    private long sentFrom;

    /** Beyond the bound it keeps no bodies, which leaves those to their senders. At twice that it gives up on the router. */
    public MemberLog(int self, long boundBytes) {
        this.boundBytes = Math.max(MIN_BOUND_BYTES, boundBytes);
        this.self = self;
    }

    /** Null until the first event, without which this member can take no part in a recovery. */
    public @Nullable Lineup lineup() {
        return lineup;
    }

    public long firstNumber() {
        return entries.getFirst().number();
    }

    public long lastNumber() {
        return entries.getLast().number();
    }

    /** The position in this member's stream from which a successor may need it. */
    public long sentFrom() {
        return sentFrom;
    }

    public void onStoreChanged(List<StoreEntry> changes) {
        for (StoreEntry entry : changes) {
            store.compute(entry.key(), (key, old) -> entry.isRemoved() ? null : entry);
        }
    }

    public void onRecipientsChanged(long position, List<Integer> list) {
        recipients.put(position, list);
    }

    /** Returns false for one that it has had. */
    public boolean add(Event event) throws PayloadException {
        if (entries.isEmpty()) {
            if (event.lineup() == null) {
                throw new PayloadException("the first EVENT lacks a part of the session");
            }
            since = event.number();
        } else if (!isNext(event)) {
            return false;
        }
        append(event);
        lineup = event.lineup() == null ? lineup : event.lineup();
        event.records().forEach((key, record) -> records.compute(key, (same, old) -> record.isEmpty() ? null : record));
        event.introduced().forEach(hadBefore::remove);
        if (event.stable() >= firstNumber()) {
            dropBefore(event.stable());
        }
        return true;
    }

    /** Takes GAME_DATA, whose body may have been skipped. Returns false for a message that it has had. */
    public boolean add(FrameHeader header, byte[] bytes, int from, int count) throws PayloadException {
        if (entries.isEmpty()) {
            throw new PayloadException("a message before the first EVENT");
        }
        boolean kept = Reach.in(header.flags()) == Reach.ALL
                && (count > 0 || header.payloadSize() == 0)
                && heldBytes + count <= boundBytes;
        GameMessage message = new GameMessage(
                LogEntry.widen(header.session(), lastNumber()),
                header.sender(),
                header.request(),
                header.flags(),
                header.payloadSize(),
                kept ? Arrays.copyOfRange(bytes, from, from + count) : null);
        if (!isNext(message)) {
            return false;
        }
        append(message);
        LogEntry had = hadBefore.isEmpty() ? null : hadBefore.get(message.sender());
        return had == null || message.position() - had.position() > 0;
    }

    /**
     * The member goes on in a new epoch. If that was made without its log, any message but a broadcast may have another place
     * there, and will come again.
     */
    public void onMoved(List<Integer> madeFrom) {
        founders = madeFrom;
        if (!founders.contains(self)) {
            for (LogEntry entry : entries) {
                if (entry instanceof Event event) {
                    event.introduced().forEach(member -> forgetBefore(member, event.number()));
                } else if (isPrivate(entry)) {
                    hadBefore.merge(
                            entry.sender(), entry, (one, other) -> one.position() - other.position() > 0 ? one : other);
                }
            }
            entries.removeIf(MemberLog::isPrivate);
            heldBytes = entries.stream().mapToLong(MemberLog::bytesOf).sum();
        }
    }

    /** The bytes are this member's stream from {@link #sentFrom} on. */
    public Report report(Propose proposal, long epoch, long timeMicros, byte[] sent) {
        List<LogEntry> log = new ArrayList<>();
        for (LogEntry entry : entries) {
            if (!leadHas(proposal, entry) || entry.equals(entries.getLast())) {
                log.add(entry);
            }
        }
        Map.Entry<Long, List<Integer>> list = recipients.floorEntry(sentFrom);
        boolean withStore = !proposal.started() && (proposal.lead() == 0 || proposal.lead() == self);
        return new Report(
                self,
                epoch,
                founders,
                since,
                timeMicros,
                startsStable,
                log,
                new SentFrames(sentFrom, list == null ? List.of() : list.getValue(), sent),
                Objects.requireNonNull(lineup),
                new LinkedHashMap<>(records),
                withStore ? new ArrayList<>(store.values()) : null);
    }

    private void append(LogEntry entry) throws PayloadException {
        heldBytes += bytesOf(entry);
        if (heldBytes > 2 * boundBytes) {
            throw new PayloadException("it has let " + heldBytes + " bytes go by without a stable mark");
        }
        entries.add(entry);
    }

    private static long bytesOf(LogEntry entry) {
        return ENTRY_BYTES + entry.contentBytes();
    }

    private boolean isNext(LogEntry entry) {
        return LogEntry.ORDER.compare(entry, entries.getLast()) > 0;
    }

    private boolean leadHas(Propose proposal, LogEntry entry) {
        return proposal.lead() != self
                && entry instanceof GameMessage message
                && message.reach() == Reach.ALL
                && entry.sender() != proposal.lead()
                && entry.number() > proposal.after()
                && entry.number() < proposal.until();
    }

    private void dropBefore(long stable) throws PayloadException {
        while (entries.size() > 1 && firstNumber() < stable) {
            heldBytes -= bytesOf(entries.remove());
        }
        if (!(entries.getFirst() instanceof Event mark) || mark.number() != stable) {
            throw new PayloadException("the stable mark " + stable + " is no event");
        }
        startsStable = true;
        sentFrom = mark.positions().getOrDefault(self, sentFrom);
        Long inForce = recipients.floorKey(sentFrom);
        if (inForce != null) {
            recipients.headMap(inForce).clear();
        }
        // No successor sends again what a stable mark has passed.
        hadBefore
                .values()
                .removeIf(had -> had.number() < stable
                        && mark.positions()
                                                .getOrDefault(had.sender(), (long) had.position())
                                                .intValue()
                                        - had.position()
                                >= 0);
    }

    private void forgetBefore(int member, long number) {
        hadBefore.computeIfPresent(member, (same, had) -> had.number() < number ? null : had);
    }

    private static boolean isPrivate(LogEntry entry) {
        return entry instanceof GameMessage message && message.reach() != Reach.ALL;
    }
}
