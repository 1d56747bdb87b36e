package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_NETWORK_ID;
import static dev.waystation.protocol.Protocol.MAX_REASON_BYTES;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/**
 * A control message from a router. Those of the base protocol are here, and each feature's are in a file of their own.
 * Game data has no record: it is routed in place.
 */
public sealed interface RouterMessage
        permits RouterMessage.Welcome,
                RouterMessage.Registered,
                RouterMessage.SessionList,
                RouterMessage.Joined,
                RouterMessage.Left,
                RouterMessage.Ok,
                RouterMessage.Failure,
                RouterMessage.MemberList,
                RouterMessage.MemberJoined,
                RouterMessage.MemberLeft,
                RouterMessage.SessionClosed,
                LobbyMessage,
                FleetMessage,
                StateMessage,
                SurvivalMessage,
                LinkMessage.SeatHeld,
                LinkMessage.PublicAddresses,
                LinkMessage.Challenge {
    /**
     * A new plain frame with request id 0, which fills the array of the header that is returned.
     *
     * @param you the recipient's network id, which most kinds carry as their target
     */
    FrameHeader toFrame(int you);

    static RouterMessage read(FrameType kind, FrameHeader header, PayloadReader in) throws PayloadException {
        if (kind.feature() == Feature.LOBBY) {
            return LobbyMessage.read(kind, in);
        }
        if (kind.feature() == Feature.SHARED_STATE) {
            return StateMessage.read(kind, in);
        }
        if (kind.feature() == Feature.SURVIVAL) {
            return SurvivalMessage.read(kind, in);
        }
        if (kind.feature() == Feature.FLEET) {
            return FleetMessage.read(kind, in);
        }
        return switch (kind) {
            case WELCOME ->
                in.finish(new Welcome(
                        MemberInfo.readId(in),
                        in.string(MAX_NAME_BYTES),
                        header.flags(),
                        header.session(),
                        header.sender()));
            case SESSION_REGISTERED -> in.finish(new Registered(SessionInfo.read(in)));
            // Every session and every member takes up a network id, so no true list is longer than that.
            case SESSION_LIST -> in.finish(new SessionList(in.list(MAX_NETWORK_ID, SessionInfo::read)));
            case MEMBER_LIST -> in.finish(new MemberList(header.session(), in.list(MAX_NETWORK_ID, MemberInfo::read)));
            case JOINED_SESSION -> in.finish(new Joined(SessionInfo.read(in)));
            case LEFT_SESSION -> in.finish(new Left(in.string(MAX_REASON_BYTES)));
            case ERROR -> in.finish(new Failure(in.u32(), in.string(Failure.MAX_WORDING_BYTES)));
            case MEMBER_JOINED, MEMBER_LEFT -> in.finish(readMemberEvent(header, in));
            // A router may send these two with any payload, or none.
            case OK -> new Ok("");
            case SESSION_CLOSED -> SessionClosed.read(header, in);
            case TICKET -> LinkMessage.SeatHeld.read(in);
            case PUBLIC_ADDRESSES -> in.finish(new LinkMessage.PublicAddresses(FleetMessage.Addresses.read(in)));
            case ACCESS -> LinkMessage.Challenge.read(in);
            default -> throw new PayloadException(kind + " is not a control message from a router");
        };
    }

    private static RouterMessage readMemberEvent(FrameHeader header, PayloadReader in) throws PayloadException {
        int event = in.u32();
        return switch (event) {
            case MemberJoined.EVENT -> new MemberJoined(header.session(), MemberInfo.read(in));
            case MemberLeft.EVENT -> new MemberLeft(header.session(), MemberInfo.read(in));
            default -> throw new PayloadException("unknown member event " + Integer.toUnsignedString(event));
        };
    }

    private static PayloadWriter textPayload(String text) {
        return new PayloadWriter().string(WireString.cut(text, MAX_REASON_BYTES));
    }

    /** {@code maxPayload} and {@code instance} are 0 unless {@link Feature#ROUTER_DETAILS} is granted. */
    record Welcome(int networkId, WireString routerId, int features, int maxPayload, int instance)
            implements RouterMessage {
        public Welcome {
            routerId.requireAtMost("router id", MAX_NAME_BYTES);
        }

        @Override
        public FrameHeader toFrame(int you) {
            FrameHeader frame =
                    new PayloadWriter().u32(networkId).string(routerId).toFrame(FrameType.WELCOME);
            return frame.flags(features).session(maxPayload).sender(instance).target(you);
        }
    }

    record Registered(SessionInfo session) implements RouterMessage {
        @Override
        public FrameHeader toFrame(int you) {
            FrameHeader frame = session.writeTo(new PayloadWriter()).toFrame(FrameType.SESSION_REGISTERED);
            return frame.session(session.id()).target(you);
        }
    }

    record SessionList(List<SessionInfo> sessions) implements RouterMessage {
        public SessionList {
            sessions = List.copyOf(sessions);
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().u32(sessions.size());
            sessions.forEach(session -> session.writeTo(out));
            return out.toFrame(FrameType.SESSION_LIST).target(you);
        }
    }

    record Joined(SessionInfo session) implements RouterMessage {
        @Override
        public FrameHeader toFrame(int you) {
            FrameHeader frame = session.writeTo(new PayloadWriter()).toFrame(FrameType.JOINED_SESSION);
            return frame.session(session.id()).target(you);
        }
    }

    record Left(WireString reason) implements RouterMessage {
        public Left {
            reason.requireAtMost("reason", MAX_REASON_BYTES);
        }

        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter().string(reason).toFrame(FrameType.LEFT_SESSION);
        }
    }

    record Ok(String text) implements RouterMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return textPayload(text).toFrame(FrameType.OK);
        }
    }

    /** ERROR. The code is a number, as a later router may know more of them than {@link ErrorCode} does. */
    record Failure(int code, WireString wording) implements RouterMessage {
        static final int MAX_WORDING_BYTES = 255;

        public Failure {
            wording.requireAtMost("wording", MAX_WORDING_BYTES);
        }

        public static Failure of(ErrorCode code, String wording) {
            return new Failure(code.code(), WireString.cut(wording, MAX_WORDING_BYTES));
        }

        @Override
        public FrameHeader toFrame(int you) {
            return new PayloadWriter().u32(code).string(wording).toFrame(FrameType.ERROR);
        }
    }

    record MemberList(int session, List<MemberInfo> members) implements RouterMessage {
        public MemberList {
            members = List.copyOf(members);
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().u32(members.size());
            members.forEach(member -> member.writeTo(out));
            return out.toFrame(FrameType.MEMBER_LIST).session(session).target(you);
        }
    }

    record MemberJoined(int session, MemberInfo member) implements RouterMessage {
        static final int EVENT = 1;

        @Override
        public FrameHeader toFrame(int you) {
            FrameHeader frame = member.writeTo(new PayloadWriter().u32(EVENT)).toFrame(FrameType.MEMBER_JOINED);
            return frame.session(session).sender(member.id()).target(you);
        }
    }

    record MemberLeft(int session, MemberInfo member) implements RouterMessage {
        static final int EVENT = 2;

        @Override
        public FrameHeader toFrame(int you) {
            FrameHeader frame = member.writeTo(new PayloadWriter().u32(EVENT)).toFrame(FrameType.MEMBER_LEFT);
            return frame.session(session).sender(member.id()).target(you);
        }
    }

    record SessionClosed(int session, int owner, WireString reason) implements RouterMessage {
        private static final WireString USUAL = WireString.cut("session closed", MAX_REASON_BYTES);

        public SessionClosed {
            reason.requireAtMost("reason", MAX_REASON_BYTES);
        }

        public SessionClosed(int session, int owner) {
            this(session, owner, USUAL);
        }

        static SessionClosed read(FrameHeader header, PayloadReader in) {
            try {
                return new SessionClosed(header.session(), header.sender(), in.string(MAX_REASON_BYTES));
            } catch (PayloadException anotherPayload) {
                return new SessionClosed(header.session(), header.sender());
            }
        }

        /** Words for a member. Without an owner it was the router that closed the session, and that says why. */
        public String explain() {
            return owner == 0 ? reason.text() : "the host ended the session";
        }

        @Override
        public FrameHeader toFrame(int you) {
            FrameHeader frame = new PayloadWriter().string(reason).toFrame(FrameType.SESSION_CLOSED);
            return frame.flags(FrameHeader.FLAG_SESSION_CLOSED)
                    .session(session)
                    .sender(owner)
                    .target(you);
        }
    }
}
