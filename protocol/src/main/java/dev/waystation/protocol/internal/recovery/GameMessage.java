package dev.waystation.protocol.internal.recovery;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A game's message as a log has it. Only a broadcast is kept with its body; any other is sent again by its sender. */
public final class GameMessage implements LogEntry {
    /** Whom a message is for. GAME_DATA has the ordinal in the second byte of its flags. */
    public enum Reach {
        ALL,
        ONE,
        OWNER,
        LIST;

        private static final Reach[] VALUES = values();

        /** The sender is trusted unless all its messages go to the owner. */
        public static Reach of(FrameType kind, FrameHeader sent, boolean trusted) {
            if (!trusted || (kind == FrameType.SEND_TO && sent.target() == 0)) {
                return OWNER;
            }
            return kind == FrameType.SEND_TO ? ONE : kind == FrameType.SEND_BROADCAST ? ALL : LIST;
        }

        /** The flags of GAME_DATA, given those that it was sent with. */
        @SuppressWarnings("EnumOrdinal")
        public int flags(int sent) {
            return ordinal() << Byte.SIZE | (sent & FrameHeader.FLAG_INCLUDE_SENDER);
        }

        public static Reach in(int flags) {
            return VALUES[(flags >>> Byte.SIZE) % VALUES.length];
        }
    }

    private final long number;
    private final int sender;
    private final int position;
    private final int flags;
    private final int payloadSize;
    private final byte @Nullable [] body;

    /** It keeps the body, which is compressed if it is shorter than the payload. */
    public GameMessage(long number, int sender, int position, int flags, int payloadSize, byte @Nullable [] body) {
        this.number = number;
        this.sender = sender;
        this.position = position;
        this.flags = flags;
        this.payloadSize = payloadSize;
        this.body = body;
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public int sender() {
        return sender;
    }

    @Override
    public int position() {
        return position;
    }

    @Override
    public long contentBytes() {
        return body == null ? 0 : body.length;
    }

    public Reach reach() {
        return Reach.in(flags);
    }

    public boolean includesSender() {
        return (flags & FrameHeader.FLAG_INCLUDE_SENDER) != 0;
    }

    public boolean hasBody() {
        return body != null;
    }

    /** GAME_DATA, for one that has its body. */
    public FrameHeader toFrame() {
        byte[] bytes = Objects.requireNonNull(body);
        FrameHeader frame = new PayloadWriter().bytes(bytes).toFrame(FrameType.GAME_DATA);
        if (bytes.length != payloadSize) {
            frame.init(FrameType.GAME_DATA, payloadSize).compressedBody(bytes.length);
        }
        return frame.flags(flags).session((int) number).sender(sender).request(position);
    }

    static GameMessage read(PayloadReader in) throws PayloadException {
        GameMessage message = new GameMessage(
                in.count(),
                in.u16(),
                in.u32(),
                in.u16(),
                in.u32(),
                in.bool() ? in.sizedBytes(Protocol.MAX_PAYLOAD_BYTES) : null);
        if (message.payloadSize < 0 || message.payloadSize > Protocol.MAX_PAYLOAD_BYTES) {
            throw new PayloadException("a message has an impossible size");
        }
        return message;
    }

    PayloadWriter writeTo(PayloadWriter out) {
        out.u64(number).u16(sender).u32(position).u16(flags).u32(payloadSize).bool(body != null);
        return body == null ? out : out.sizedBytes(body);
    }
}
