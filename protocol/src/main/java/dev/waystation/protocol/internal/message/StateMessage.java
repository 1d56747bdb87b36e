package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The answers and notices of {@link Feature#SHARED_STATE}. */
public sealed interface StateMessage extends RouterMessage {
    static StateMessage read(FrameType kind, PayloadReader in) throws PayloadException {
        return in.finish(
                switch (kind) {
                    case SESSION_DETAILS ->
                        new SessionDetails(
                                SessionRules.read(in),
                                in.u64(),
                                in.u32(),
                                in.list(Protocol.MAX_NETWORK_ID, MemberDetails::read));
                    case MEMBER_DETAILS -> new Details(MemberDetails.read(in));
                    case YOUR_SEAT -> new YourSeat(Token.read(in));
                    case APPLICANT -> new Applicant(MemberState.read(in), MemberDetails.read(in));
                    case OUTCOME -> new Outcome(in.bool());
                    case CHANGES -> new Changes(in.u32(), in.list(StateRequest.Transact.MAX_STEPS, StoreEntry::read));
                    default -> throw new PayloadException(kind + " is not a control message from a router");
                });
    }

    /**
     * Goes ahead of SEATED.
     *
     * @param timeMicros the session's clock at the moment when the router's pulses would say {@code pulseClock}
     * @param members those that are not plain
     */
    record SessionDetails(SessionRules rules, long timeMicros, int pulseClock, List<MemberDetails> members)
            implements StateMessage {
        public SessionDetails {
            members = List.copyOf(members);
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = rules.writeTo(new PayloadWriter())
                    .u64(timeMicros)
                    .u32(pulseClock)
                    .u32(members.size());
            members.forEach(member -> member.writeTo(out));
            return out.toFrame(FrameType.SESSION_DETAILS).target(you);
        }
    }

    /** Goes ahead of ARRIVED, unless the member is plain. */
    record Details(MemberDetails member) implements StateMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return member.writeTo(new PayloadWriter())
                    .toFrame(FrameType.MEMBER_DETAILS)
                    .target(you);
        }
    }

    /** Answers a join by an account whose member is away: rejoin with this ticket. */
    record YourSeat(Token ticket) implements StateMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return ticket.writeTo(new PayloadWriter())
                    .toFrame(FrameType.YOUR_SEAT)
                    .target(you);
        }
    }

    /** Asks the owner of a session with authority whether this player may join. */
    record Applicant(MemberState member, MemberDetails details) implements StateMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return details.writeTo(member.writeTo(new PayloadWriter()))
                    .toFrame(FrameType.APPLICANT)
                    .target(you);
        }
    }

    /** Answers TRANSACT, after its changes: whether its conditions held. */
    record Outcome(boolean committed) implements StateMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter()
                    .bool(committed)
                    .toFrame(FrameType.OUTCOME)
                    .target(you);
        }
    }

    /** Entries as they now are. Ahead of SEATED, these are a part of the whole store, and by {@link #NOBODY}. */
    record Changes(int by, List<StoreEntry> entries) implements StateMessage {
        public static final int NOBODY = 0;

        private static final int PART_BYTES = 60 * 1024;

        public Changes {
            entries = List.copyOf(entries);
        }

        /** For entries that need not show in one step. */
        public static List<Changes> inParts(int by, Collection<StoreEntry> entries) {
            List<Changes> parts = new ArrayList<>();
            List<StoreEntry> part = new ArrayList<>();
            int bytes = 0;
            for (StoreEntry entry : entries) {
                if (!part.isEmpty() && bytes + entry.wireSize() > PART_BYTES) {
                    parts.add(new Changes(by, part));
                    part.clear();
                    bytes = 0;
                }
                part.add(entry);
                bytes += entry.wireSize();
            }
            if (!part.isEmpty()) {
                parts.add(new Changes(by, part));
            }
            return parts;
        }

        public PayloadWriter writeTo(PayloadWriter out) {
            out.u32(by).u32(entries.size());
            entries.forEach(entry -> entry.writeTo(out));
            return out;
        }

        @Override
        public FrameHeader toFrame(int you) {
            return writeTo(new PayloadWriter()).toFrame(FrameType.CHANGES).target(you);
        }
    }
}
