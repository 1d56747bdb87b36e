package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/**
 * The messages of {@link Feature#RESUME}, {@link Feature#ACCESS_KEY} and {@link Feature#PUBLIC_ADDRESSES}. A heartbeat has
 * no record, because the link's state reads and writes it in place.
 */
public final class LinkMessage {
    private LinkMessage() {}

    /** Where friends reach the router, whatever address this client dialled. */
    public record PublicAddresses(FleetMessage.Addresses router) implements RouterMessage {
        @Override
        public FrameHeader toFrame(int you) {
            return router.writeTo(new PayloadWriter())
                    .toFrame(FrameType.PUBLIC_ADDRESSES)
                    .target(you);
        }
    }

    /**
     * The router will hold this player's seat for the grace.
     *
     * @param token resumes the link
     * @param ticket takes the seat on a new link, which gets a new token so that the old one cannot come back
     */
    public record SeatHeld(int graceMillis, Token token, Token ticket) implements RouterMessage {
        static SeatHeld read(PayloadReader in) throws PayloadException {
            return in.finish(readFields(in));
        }

        public static SeatHeld readFields(PayloadReader in) throws PayloadException {
            return new SeatHeld(in.u32(), Token.read(in), Token.read(in));
        }

        public PayloadWriter writeTo(PayloadWriter out) {
            return ticket.writeTo(token.writeTo(out.u32(graceMillis)));
        }

        @Override
        public FrameHeader toFrame(int you) {
            return writeTo(new PayloadWriter()).toFrame(FrameType.TICKET).target(you);
        }
    }

    /** In place of HELLO. The attempts are numbered, so that one which was held up cannot push out a later one. */
    public record Resume(Token token, long taken, int attempt) implements ClientMessage {
        public static Resume read(PayloadReader in) throws PayloadException {
            return in.finish(new Resume(Token.read(in), in.u64(), in.u32()));
        }

        @Override
        public FrameHeader toFrame() {
            return token.writeTo(new PayloadWriter()).u64(taken).u32(attempt).toFrame(FrameType.RESUME);
        }
    }

    /** In place of HELLO. */
    public record Rejoin(Token ticket, WireString build) implements ClientMessage {
        public static Rejoin read(PayloadReader in) throws PayloadException {
            return in.finish(new Rejoin(Token.read(in), in.string(MAX_NAME_BYTES)));
        }

        @Override
        public FrameHeader toFrame() {
            return ticket.writeTo(new PayloadWriter()).string(build).toFrame(FrameType.REJOIN);
        }
    }

    /** A private router's answer to HELLO. */
    public record Challenge(Token nonce) implements RouterMessage {
        static Challenge read(PayloadReader in) throws PayloadException {
            return in.finish(new Challenge(Token.read(in)));
        }

        @Override
        public FrameHeader toFrame(int you) {
            return nonce.writeTo(new PayloadWriter()).toFrame(FrameType.ACCESS);
        }
    }

    /** Shows that the client has the {@link AccessKey}. */
    public record Proof(Token digest) implements ClientMessage {
        public static Proof of(AccessKey key, Challenge challenge) throws PayloadException {
            return new Proof(key.sign(challenge.nonce()));
        }

        public static Proof read(PayloadReader in) throws PayloadException {
            return in.finish(new Proof(Token.read(in)));
        }

        @Override
        public FrameHeader toFrame() {
            return digest.writeTo(new PayloadWriter()).toFrame(FrameType.ACCESS);
        }
    }
}
