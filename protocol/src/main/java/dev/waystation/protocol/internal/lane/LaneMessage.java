package dev.waystation.protocol.internal.lane;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/** The lane's control messages, which travel on the link. */
public final class LaneMessage {
    public static final int MAX_HOST_BYTES = 255;

    private LaneMessage() {}

    /**
     * Comes before a client's values on each socket, and asks for keys.
     *
     * @param attempt is repeated in the answer, so that one which was replayed from an earlier socket can be told apart
     * @param dialled the router's address as the client sees it, in 4 or 16 bytes; empty if it will not use UDP
     */
    public record Open(int attempt, Token secret, SecretBytes dialled) {
        private static final int IPV6_BYTES = 16;

        public static Open read(PayloadReader in) throws PayloadException {
            return in.finish(new Open(in.u32(), Token.read(in), SecretBytes.of(in.sizedBytes(IPV6_BYTES))));
        }

        public FrameHeader toFrame() {
            return secret.writeTo(new PayloadWriter().u32(attempt))
                    .sizedBytes(dialled.bytes())
                    .toFrame(FrameType.LANE_OPEN);
        }
    }

    /**
     * Says where to send packets.
     *
     * @param host empty for the address that the client dialled
     */
    public record Offer(int attempt, Token secret, long laneId, WireString host, int port) {
        public static Offer read(PayloadReader in) throws PayloadException {
            return in.finish(new Offer(in.u32(), Token.read(in), in.u64(), in.string(MAX_HOST_BYTES), in.u16()));
        }

        public FrameHeader toFrame() {
            PayloadWriter out = secret.writeTo(new PayloadWriter().u32(attempt));
            return out.u64(laneId).string(host).u16(port).toFrame(FrameType.LANE_OFFER);
        }
    }

    /** Measures the link, and may ask for the members' round trips. */
    public record Ping(int clock, boolean wantsMembers) {
        public static Ping read(PayloadReader in) throws PayloadException {
            return in.finish(new Ping(in.u32(), in.bool()));
        }

        public FrameHeader toFrame() {
            return new PayloadWriter().u32(clock).bool(wantsMembers).toFrame(FrameType.LANE_PING);
        }
    }

    /** One member's round trip to the router. */
    public record RoundTrip(int member, int micros) {}

    /** Repeats a ping's clock. */
    public record Pong(int clock, List<RoundTrip> members) {
        public static final int MAX_MEMBERS = 1024;

        public static Pong read(PayloadReader in) throws PayloadException {
            return in.finish(new Pong(
                    in.u32(), in.list(MAX_MEMBERS, field -> new RoundTrip(field.u32(), field.u32()))));
        }

        public FrameHeader toFrame() {
            PayloadWriter out = new PayloadWriter().u32(clock).u32(members.size());
            members.forEach(trip -> out.u32(trip.member()).u32(trip.micros()));
            return out.toFrame(FrameType.LANE_PONG);
        }
    }
}
