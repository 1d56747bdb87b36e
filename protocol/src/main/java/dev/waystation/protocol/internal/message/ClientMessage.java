package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_REASON_BYTES;
import static dev.waystation.protocol.Protocol.MAX_SESSION_NAME_BYTES;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/**
 * A control message from a client. Each is read on its own, because the router must make some checks before it looks at
 * the payload. Those of the base protocol are here, and each feature's are in a file of their own. Game data has no
 * record: it is routed in place.
 */
public sealed interface ClientMessage
        permits ClientMessage.Hello,
                ClientMessage.Register,
                ClientMessage.Unregister,
                ClientMessage.ListSessions,
                ClientMessage.Join,
                ClientMessage.Leave,
                ClientMessage.SetOpen,
                ClientMessage.Remove,
                LobbyRequest,
                StateRequest,
                SurvivalRequest,
                LinkMessage.Resume,
                LinkMessage.Rejoin,
                LinkMessage.Proof {
    /** A new plain frame with request id 0, which fills the array of the header that is returned. */
    FrameHeader toFrame();

    record Hello(WireString playerName, int version, int features) implements ClientMessage {
        public Hello {
            playerName.requireAtMost("player name", MAX_NAME_BYTES);
        }

        public static Hello read(FrameHeader header, PayloadReader in) throws PayloadException {
            return in.finish(new Hello(in.string(MAX_NAME_BYTES), in.u32(), header.flags()));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter()
                    .string(playerName)
                    .u32(version)
                    .toFrame(FrameType.HELLO)
                    .flags(features);
        }
    }

    record Register(WireString name, WireString hostName, WireString build, int seats) implements ClientMessage {
        public Register {
            name.requireAtMost("session name", MAX_SESSION_NAME_BYTES);
            hostName.requireAtMost("host name", MAX_NAME_BYTES);
            build.requireAtMost("build", MAX_NAME_BYTES);
            SessionInfo.requireCount("seats", seats);
        }

        public static Register read(PayloadReader in) throws PayloadException {
            return in.finish(new Register(
                    in.string(MAX_SESSION_NAME_BYTES), in.string(MAX_NAME_BYTES), in.string(MAX_NAME_BYTES), in.u16()));
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out = new PayloadWriter().string(name).string(hostName);
            return out.string(build).u16(seats).toFrame(FrameType.REGISTER_SESSION);
        }
    }

    /** Session 0 is the client's own. */
    record Unregister(int session) implements ClientMessage {
        public static Unregister read(FrameHeader header) {
            return new Unregister(header.session());
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter().toFrame(FrameType.UNREGISTER_SESSION).session(session);
        }
    }

    record ListSessions() implements ClientMessage {
        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter().toFrame(FrameType.LIST_SESSIONS);
        }
    }

    record Join(int session, WireString build) implements ClientMessage {
        public Join {
            build.requireAtMost("build", MAX_NAME_BYTES);
        }

        public static Join read(FrameHeader header, PayloadReader in) throws PayloadException {
            return in.finish(new Join(header.session(), in.string(MAX_NAME_BYTES)));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter()
                    .string(build)
                    .toFrame(FrameType.JOIN_SESSION)
                    .session(session);
        }
    }

    record Leave() implements ClientMessage {
        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter().toFrame(FrameType.LEAVE_SESSION);
        }
    }

    /** Session 0 is the client's own. */
    record SetOpen(int session, boolean open) implements ClientMessage {
        public static SetOpen read(FrameHeader header) {
            return new SetOpen(header.session(), (header.flags() & FrameHeader.FLAG_SESSION_OPEN) != 0);
        }

        @Override
        public FrameHeader toFrame() {
            int flags = open ? FrameHeader.FLAG_SESSION_OPEN : FrameHeader.FLAG_SESSION_CLOSED;
            return new PayloadWriter()
                    .toFrame(FrameType.SET_SESSION_OPEN)
                    .session(session)
                    .flags(flags);
        }
    }

    record Remove(int target, WireString reason) implements ClientMessage {
        public Remove {
            reason.requireAtMost("reason", MAX_REASON_BYTES);
        }

        public static Remove read(FrameHeader header, PayloadReader in) throws PayloadException {
            return in.finish(new Remove(header.target(), in.string(MAX_REASON_BYTES)));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter()
                    .string(reason)
                    .toFrame(FrameType.REMOVE_MEMBER)
                    .target(target);
        }
    }
}
