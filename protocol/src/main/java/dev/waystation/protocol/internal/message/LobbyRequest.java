package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_PASSWORD_BYTES;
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
import org.jspecify.annotations.Nullable;

/** What a client that was granted {@link Feature#LOBBY} can ask. Whoever takes a seat brings its own properties along. */
public sealed interface LobbyRequest extends ClientMessage {
    /** Without a claim the router draws a short code. */
    record Create(
            SessionConfig config,
            PropertySet member,
            @Nullable CodeClaim claim) implements LobbyRequest {
        public static Create read(PayloadReader in) throws PayloadException {
            return in.finish(
                    new Create(SessionConfig.read(in), PropertySet.read(in), in.bool() ? CodeClaim.read(in) : null));
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out =
                    member.writeTo(config.writeTo(new PayloadWriter())).bool(claim != null);
            return (claim == null ? out : claim.writeTo(out)).toFrame(FrameType.CREATE);
        }
    }

    /** The session's id counts only where there is no code. */
    record Enter(int session, @Nullable InviteCode code, WireString build, SecretBytes password, PropertySet member)
            implements LobbyRequest {
        public static Enter read(FrameHeader header, PayloadReader in) throws PayloadException {
            return in.finish(new Enter(
                    header.session(),
                    in.bool() ? InviteCode.read(in) : null,
                    in.string(MAX_NAME_BYTES),
                    SecretBytes.of(in.sizedBytes(MAX_PASSWORD_BYTES)),
                    PropertySet.read(in)));
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out = new PayloadWriter().bool(code != null);
            (code == null ? out : code.writeTo(out)).string(build).sizedBytes(password.bytes());
            return member.writeTo(out).toFrame(FrameType.ENTER).session(session);
        }
    }

    /** The config say both what fits, by build, properties and perhaps seats, and what to create if nothing does. */
    record QuickMatch(SessionConfig config, PropertySet member, boolean sameSeats) implements LobbyRequest {
        public static QuickMatch read(PayloadReader in) throws PayloadException {
            return in.finish(new QuickMatch(SessionConfig.read(in), PropertySet.read(in), in.bool()));
        }

        @Override
        public FrameHeader toFrame() {
            return member.writeTo(config.writeTo(new PayloadWriter()))
                    .bool(sameSeats)
                    .toFrame(FrameType.QUICK_MATCH);
        }
    }

    /** An empty build stands for any, and an empty cursor for the first page. */
    record Find(WireString build, PropertySet wanted, int pageSize, SecretBytes cursor) implements LobbyRequest {
        static final int MAX_CURSOR_BYTES = 255;

        public static Find read(PayloadReader in) throws PayloadException {
            return in.finish(new Find(
                    in.string(MAX_NAME_BYTES),
                    PropertySet.read(in),
                    in.u16(),
                    SecretBytes.of(in.sizedBytes(MAX_CURSOR_BYTES))));
        }

        public Find from(SecretBytes next) {
            return new Find(build, wanted, pageSize, next);
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out = wanted.writeTo(new PayloadWriter().string(build));
            return out.u16(pageSize).sizedBytes(cursor.bytes()).toFrame(FrameType.FIND);
        }
    }

    record AskNonce() implements LobbyRequest {
        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter().toFrame(FrameType.ASK_NONCE);
        }
    }

    record SetSessionProperties(PropertySet changes) implements LobbyRequest {
        public static SetSessionProperties read(PayloadReader in) throws PayloadException {
            return in.finish(new SetSessionProperties(PropertySet.read(in)));
        }

        @Override
        public FrameHeader toFrame() {
            return changes.writeTo(new PayloadWriter()).toFrame(FrameType.SET_SESSION_PROPERTIES);
        }
    }

    record SetMemberProperties(PropertySet changes) implements LobbyRequest {
        public static SetMemberProperties read(PayloadReader in) throws PayloadException {
            return in.finish(new SetMemberProperties(PropertySet.read(in)));
        }

        @Override
        public FrameHeader toFrame() {
            return changes.writeTo(new PayloadWriter()).toFrame(FrameType.SET_MEMBER_PROPERTIES);
        }
    }

    record Ban(int target, WireString reason) implements LobbyRequest {
        public static Ban read(FrameHeader header, PayloadReader in) throws PayloadException {
            return in.finish(new Ban(header.target(), in.string(MAX_REASON_BYTES)));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter().string(reason).toFrame(FrameType.BAN).target(target);
        }
    }

    record HandOver(int target) implements LobbyRequest {
        public static HandOver read(FrameHeader header) {
            return new HandOver(header.target());
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter().toFrame(FrameType.HAND_OVER).target(target);
        }
    }
}
