package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NETWORK_ID;
import static dev.waystation.protocol.Protocol.MAX_PAGE_SESSIONS;
import static dev.waystation.protocol.Protocol.MAX_REASON_BYTES;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/** The answers and notices of {@link Feature#LOBBY}. A client is in one session at most, so a notice names none. */
public sealed interface LobbyMessage extends RouterMessage {
    static LobbyMessage read(FrameType kind, PayloadReader in) throws PayloadException {
        return in.finish(
                switch (kind) {
                    case SEATED ->
                        new Seated(
                                Listing.read(in),
                                InviteCode.read(in),
                                Integer.toUnsignedLong(in.u32()),
                                in.list(MAX_NETWORK_ID, MemberState::read));
                    case PAGE ->
                        new Page(
                                in.list(MAX_PAGE_SESSIONS, Listing::read),
                                SecretBytes.of(in.sizedBytes(LobbyRequest.Find.MAX_CURSOR_BYTES)));
                    case NONCE -> new Nonce(SecretBytes.of(in.bytes(CodeClaim.NONCE_BYTES)));
                    case ARRIVED -> new Arrived(MemberState.read(in));
                    case DEPARTED ->
                        new Departed(MemberInfo.readId(in), in.oneOf("cause", LeaveCause.values()), in.u32());
                    case SESSION_PROPERTIES -> new SessionProperties(PropertySet.read(in));
                    case MEMBER_PROPERTIES -> new MemberProperties(MemberInfo.readId(in), PropertySet.read(in));
                    case OWNER_CHANGED -> new OwnerChanged(MemberInfo.readId(in));
                    case PRESENCE ->
                        new PresenceChanged(MemberInfo.readId(in), in.oneOf("presence", Presence.values()));
                    case UNSEATED ->
                        new Unseated(in.oneOf("cause", Unseated.Cause.values()), in.string(MAX_REASON_BYTES));
                    default -> throw new PayloadException(kind + " is not a control message from a router");
                });
    }

    /** All that a new member needs to know, itself included. */
    record Seated(Listing session, InviteCode code, long graceMillis, List<MemberState> members)
            implements LobbyMessage {
        public Seated {
            members = List.copyOf(members);
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = start(members.size());
            members.forEach(member -> member.writeTo(out));
            return out.toFrame(FrameType.SEATED).target(you);
        }

        /** The frame up to its members, of which this many follow from elsewhere. */
        public FrameHeader toFrameStart(int you, int memberCount, int memberBytes) {
            FrameHeader frame = start(memberCount).toFrame(FrameType.SEATED);
            return frame.init(FrameType.SEATED, frame.payloadSize() + memberBytes)
                    .target(you);
        }

        private PayloadWriter start(int memberCount) {
            return code.writeTo(session.writeTo(new PayloadWriter()))
                    .u32((int) graceMillis)
                    .u32(memberCount);
        }
    }

    /** The last page has an empty cursor. Any page may be short, or empty. */
    record Page(List<Listing> sessions, SecretBytes next) implements LobbyMessage {
        /** The listings of one page take no more than this. */
        public static final int MAX_BYTES = 240 * 1024;

        public Page {
            sessions = List.copyOf(sessions);
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().u32(sessions.size());
            sessions.forEach(session -> session.writeTo(out));
            return out.sizedBytes(next.bytes()).toFrame(FrameType.PAGE).target(you);
        }
    }

    record Nonce(SecretBytes nonce) implements LobbyMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter()
                    .bytes(nonce.bytes())
                    .toFrame(FrameType.NONCE)
                    .target(you);
        }
    }

    record Arrived(MemberState member) implements LobbyMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return member.writeTo(new PayloadWriter())
                    .toFrame(FrameType.ARRIVED)
                    .target(you);
        }
    }

    /** The heir is the member who owns the session in the leaver's place, or {@link #NO_HEIR}. */
    record Departed(int member, LeaveCause cause, int heir) implements LobbyMessage {
        public static final int NO_HEIR = 0;

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().u32(member).oneOf(cause);
            return out.u32(heir).toFrame(FrameType.DEPARTED).target(you);
        }
    }

    /** All of them, as they now are. */
    record SessionProperties(PropertySet properties) implements LobbyMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return properties
                    .writeTo(new PayloadWriter())
                    .toFrame(FrameType.SESSION_PROPERTIES)
                    .target(you);
        }
    }

    /** All of that member's, as they now are. */
    record MemberProperties(int member, PropertySet properties) implements LobbyMessage {
        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = properties.writeTo(new PayloadWriter().u32(member));
            return out.toFrame(FrameType.MEMBER_PROPERTIES).target(you);
        }
    }

    record OwnerChanged(int owner) implements LobbyMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter()
                    .u32(owner)
                    .toFrame(FrameType.OWNER_CHANGED)
                    .target(you);
        }
    }

    record PresenceChanged(int member, Presence presence) implements LobbyMessage {
        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().u32(member).oneOf(presence);
            return out.toFrame(FrameType.PRESENCE).target(you);
        }
    }

    /** Goes ahead of the LEFT_SESSION or SESSION_CLOSED for a cause that those cannot tell. */
    record Unseated(Cause cause, WireString reason) implements LobbyMessage {
        /** The wire has the ordinal. */
        public enum Cause {
            BANNED,
            REPLACED
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().oneOf(cause).string(reason);
            return out.toFrame(FrameType.UNSEATED).target(you);
        }
    }
}
