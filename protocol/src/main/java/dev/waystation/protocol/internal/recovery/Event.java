package dev.waystation.protocol.internal.recovery;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one request, arrival or departure brings about. Every member gets the same event, so a change cannot be known to
 * one of them without its answer.
 *
 * @param stable the number of an earlier event which all members have received, or 0
 * @param owner the session's owner after this event, or 0
 * @param authority whether the other members' messages reach only the owner
 * @param positions how much of each member's stream has been routed. Empty unless a log can start at this event
 * @param introduced those who join or rejoin here, and whose streams are new
 * @param lineup null if it has not changed
 * @param records those parts of the session that have changed, which only a router reads. An empty one is removed
 */
public record Event(
        long number,
        long epoch,
        int sender,
        int position,
        long stable,
        int owner,
        boolean authority,
        Map<Integer, Long> positions,
        List<Integer> introduced,
        @Nullable Lineup lineup,
        Map<Integer, SecretBytes> records,
        List<Notice> notices)
        implements LogEntry {
    private static final int MAX_RECORD_BYTES = 8192;

    /** A frame for one member only, or for all but that one. Member 0 is nobody. */
    public record Notice(int member, boolean only, SecretBytes frame) {
        public boolean isFor(int recipient) {
            return only == (recipient == member);
        }
    }

    /** The form in which those who are introduced get it, since they have been told the rest. */
    public Event asFirst(Lineup wholeLineup, Map<Integer, SecretBytes> allRecords) {
        return new Event(
                number,
                epoch,
                sender,
                position,
                stable,
                owner,
                authority,
                positions,
                introduced,
                wholeLineup,
                allRecords,
                List.of());
    }

    @Override
    public long contentBytes() {
        return notices.stream().mapToLong(notice -> notice.frame.size()).sum()
                + records.values().stream().mapToLong(SecretBytes::size).sum()
                + (long) Long.BYTES * positions.size();
    }

    public FrameHeader toFrame() {
        return writeTo(new PayloadWriter()).toFrame(FrameType.EVENT);
    }

    public static Event read(PayloadReader in) throws PayloadException {
        return new Event(
                in.count(),
                in.count(),
                in.u16(),
                in.u32(),
                in.count(),
                in.u16(),
                in.bool(),
                readByMember(in, PayloadReader::count),
                Quorum.readIds(in),
                in.bool() ? Lineup.read(in) : null,
                readRecords(in),
                in.list(Integer.MAX_VALUE, Event::readNotice));
    }

    PayloadWriter writeTo(PayloadWriter out) {
        out.u64(number)
                .u64(epoch)
                .u16(sender)
                .u32(position)
                .u64(stable)
                .u16(owner)
                .bool(authority);
        out.u32(positions.size());
        positions.forEach((member, routed) -> out.u16(member).u64(routed));
        Quorum.writeIds(out, introduced).bool(lineup != null);
        writeRecords(lineup == null ? out : lineup.writeTo(out), records).u32(notices.size());
        notices.forEach(notice -> out.u16(notice.member).bool(notice.only).sizedBytes(notice.frame.bytes()));
        return out;
    }

    static Map<Integer, SecretBytes> readRecords(PayloadReader in) throws PayloadException {
        return readByMember(in, field -> SecretBytes.of(field.sizedBytes(MAX_RECORD_BYTES)));
    }

    static PayloadWriter writeRecords(PayloadWriter out, Map<Integer, SecretBytes> records) {
        out.u32(records.size());
        records.forEach((key, record) -> out.u16(key).sizedBytes(record.bytes()));
        return out;
    }

    private static Notice readNotice(PayloadReader in) throws PayloadException {
        return new Notice(in.u16(), in.bool(), SecretBytes.of(in.sizedBytes(Protocol.MAX_PAYLOAD_BYTES)));
    }

    private static <V> Map<Integer, V> readByMember(PayloadReader in, PayloadReader.Field<V> value)
            throws PayloadException {
        Map<Integer, V> values = new LinkedHashMap<>();
        in.list(Protocol.MAX_NETWORK_ID + 1, field -> {
            values.put(field.u16(), value.read(field));
            return field;
        });
        return values;
    }
}
