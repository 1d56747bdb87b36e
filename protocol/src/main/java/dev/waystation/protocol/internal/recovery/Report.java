package dev.waystation.protocol.internal.recovery;

import static java.util.concurrent.TimeUnit.DAYS;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one member holds of its session.
 *
 * @param founders those from whose logs its epoch was made, if it knows them
 * @param since the number of the event that introduced it
 * @param startsStable whether all members have received the log's first entry
 * @param log what it has received, from an event with positions on
 * @param records with the lineup and the store, the session as of the log's end
 * @param store null if another member was asked for it
 */
public record Report(
        int member,
        long epoch,
        List<Integer> founders,
        long since,
        long timeMicros,
        boolean startsStable,
        List<LogEntry> log,
        SentFrames sent,
        Lineup lineup,
        Map<Integer, SecretBytes> records,
        @Nullable List<StoreEntry> store) {
    /** A century, which a clock in nanoseconds still has room for. */
    private static final long MAX_TIME_MICROS = DAYS.toMicros(36_500);

    public Event first() {
        return (Event) log.get(0);
    }

    public LogEntry last() {
        return log.get(log.size() - 1);
    }

    public Event lastEvent() {
        int at = log.size() - 1;
        while (!(log.get(at) instanceof Event)) {
            at--;
        }
        return (Event) log.get(at);
    }

    public static Report read(PayloadReader in) throws PayloadException {
        Report report = in.finish(new Report(
                in.u16(),
                in.count(),
                Quorum.readIds(in),
                in.count(),
                in.count(),
                in.bool(),
                in.<LogEntry>list(
                        Integer.MAX_VALUE, field -> field.bool() ? Event.read(field) : GameMessage.read(field)),
                SentFrames.read(in),
                Lineup.read(in),
                Event.readRecords(in),
                in.bool() ? in.list(Integer.MAX_VALUE, StoreEntry::read) : null));
        if (report.timeMicros > MAX_TIME_MICROS) {
            throw new PayloadException("the session's time is out of range");
        }
        if (report.log.isEmpty() || !(report.log.get(0) instanceof Event)) {
            throw new PayloadException("a log must start with an event");
        }
        for (int at = 1; at < report.log.size(); at++) {
            if (LogEntry.ORDER.compare(report.log.get(at - 1), report.log.get(at)) >= 0) {
                throw new PayloadException("a log is out of order");
            }
        }
        return report;
    }

    public byte[] toBytes() {
        PayloadWriter out = Quorum.writeIds(new PayloadWriter().u16(member).u64(epoch), founders);
        out.u64(since).u64(timeMicros).bool(startsStable).u32(log.size());
        for (LogEntry entry : log) {
            if (entry instanceof Event event) {
                event.writeTo(out.bool(true));
            } else {
                ((GameMessage) entry).writeTo(out.bool(false));
            }
        }
        Event.writeRecords(lineup.writeTo(sent.writeTo(out)), records).bool(store != null);
        if (store != null) {
            out.u32(store.size());
            store.forEach(entry -> entry.writeTo(out));
        }
        return out.toBytes();
    }
}
