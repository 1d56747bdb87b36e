package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/** What a router sends with {@link Feature#SURVIVAL}, apart from the events of a session. */
public sealed interface SurvivalMessage extends RouterMessage {
    static SurvivalMessage read(FrameType kind, PayloadReader in) throws PayloadException {
        return in.finish(
                switch (kind) {
                    case SURVIVING -> new Surviving(MemberInfo.readId(in));
                    case PROPOSE -> new Propose(in.count(), in.bool(), in.u16(), in.count(), in.count());
                    case WITHDRAW -> new Withdraw(in.count(), in.string(Protocol.MAX_REASON_BYTES));
                    case MOVED ->
                        new Moved(
                                in.count(),
                                Quorum.readIds(in),
                                in.u32(),
                                Token.read(in),
                                in.count(),
                                InviteCode.read(in),
                                in.count(),
                                in.u32());
                    default -> throw new PayloadException(kind + " is not a control message from a router");
                });
    }

    /** An epoch is its round and then 32 random bits, so that no two attempts share one. */
    static int roundOf(long epoch) {
        return (int) (epoch >>> Integer.SIZE);
    }

    /**
     * Goes ahead of the answer to a join, if the session outlives its router.
     *
     * @param you the joiner's id in this session, in place of the one in WELCOME
     */
    record Surviving(int you) implements SurvivalMessage {
        @Override
        public FrameHeader toFrame(int recipient) {
            return new PayloadWriter().u32(you).toFrame(FrameType.SURVIVING);
        }
    }

    /**
     * Asks a waiting member to commit to an epoch, by sending its report.
     *
     * @param started whether the epoch has started without this member
     * @param lead the one member who is to send the store, or 0 for all
     * @param after others may leave out the broadcasts that the lead has: those after this number, up to {@code until}
     */
    record Propose(long epoch, boolean started, int lead, long after, long until) implements SurvivalMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter()
                    .u64(epoch)
                    .bool(started)
                    .u16(lead)
                    .u64(after)
                    .u64(until)
                    .toFrame(FrameType.PROPOSE);
        }
    }

    /** That epoch will never start, so a commitment to it binds no more. */
    record Withdraw(long epoch, WireString reason) implements SurvivalMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter().u64(epoch).string(reason).toFrame(FrameType.WITHDRAW);
        }
    }

    /**
     * The session is on this router now, where the member is to resume with this token and a count of 0.
     *
     * @param founders those from whose logs the epoch was made
     * @param taken the position from which the member is to send again
     * @param timeMicros the session's clock at the moment when the router's pulses would say {@code pulseClock}
     */
    record Moved(
            long epoch,
            List<Integer> founders,
            int graceMillis,
            Token token,
            long taken,
            InviteCode code,
            long timeMicros,
            int pulseClock)
            implements SurvivalMessage {
        public Moved {
            founders = List.copyOf(founders);
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = Quorum.writeIds(new PayloadWriter().u64(epoch), founders);
            token.writeTo(out.u32(graceMillis)).u64(taken);
            return code.writeTo(out).u64(timeMicros).u32(pulseClock).toFrame(FrameType.MOVED);
        }
    }
}
