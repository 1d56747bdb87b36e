package dev.waystation.protocol.internal.recovery;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** A stretch of the stream that a member has sent, as it was on the wire. */
public final class SentFrames {
    /** Is shown one frame, and the sorted list of recipients that holds once the router has taken it. */
    public interface Visitor {
        void visit(FrameHeader frame, long end, List<Integer> recipients);
    }

    private final long from;
    private final List<Integer> firstRecipients;
    private final byte[] bytes;

    /** It keeps the bytes, which are whole frames from that position on, where that list of recipients held. */
    public SentFrames(long from, List<Integer> recipients, byte[] bytes) {
        this.from = from;
        this.firstRecipients = recipients;
        this.bytes = bytes;
    }

    /** A place between two frames, which only moves forward. */
    public final class Cursor {
        private final FrameHeader frame = new FrameHeader();
        private int at;
        private List<Integer> recipients = sorted(firstRecipients);

        public List<Integer> recipients() {
            return recipients;
        }

        /** Passes the frames that end by this position. Returns whether it is then exactly there. */
        public boolean moveTo(long position, Visitor visitor) throws PayloadException {
            while (at < bytes.length && from + at + frame.wrap(bytes, at).frameSize() <= position) {
                if (frame.is(FrameType.RECIPIENTS)) {
                    PayloadReader in = new PayloadReader(bytes, at + FrameHeader.BYTES, frame.bodySize());
                    recipients = sorted(StateRequest.Recipients.read(in).members());
                }
                at += frame.frameSize();
                visitor.visit(frame, from + at, recipients);
            }
            return from + at == position;
        }
    }

    public int count() {
        FrameHeader frame = new FrameHeader();
        int count = 0;
        for (int at = 0; at < bytes.length; at += frame.wrap(bytes, at).frameSize()) {
            count++;
        }
        return count;
    }

    public Cursor start() {
        return new Cursor();
    }

    private static List<Integer> sorted(List<Integer> ids) {
        return new ArrayList<>(new TreeSet<>(ids));
    }

    static SentFrames read(PayloadReader in) throws PayloadException {
        SentFrames sent = new SentFrames(in.count(), Quorum.readIds(in), in.sizedBytes(Integer.MAX_VALUE));
        FrameHeader frame = new FrameHeader();
        for (int at = 0; at < sent.bytes.length; at += frame.frameSize()) {
            int left = sent.bytes.length - at;
            if (left < FrameHeader.BYTES
                    || !FrameHeader.isFrameSize(frame.wrap(sent.bytes, at).frameSize())
                    || frame.frameSize() > left) {
                throw new PayloadException("what a member has sent is not whole frames");
            }
        }
        in.countElements(sent.count());
        return sent;
    }

    PayloadWriter writeTo(PayloadWriter out) {
        return Quorum.writeIds(out.u64(from), firstRecipients).sizedBytes(bytes);
    }
}
