package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import org.jspecify.annotations.Nullable;

/** What a client that was granted {@link Feature#SURVIVAL} can send. None of it is answered with OK. */
public sealed interface SurvivalRequest extends ClientMessage {
    /**
     * Goes ahead of CREATE or QUICK_MATCH, and has the session outlive its router.
     *
     * @param recoveryId a random secret, the first of its {@link RecoveryIds}
     * @param claim for a lasting code, its key's signature of the {@link #challenge}
     */
    record Survive(Token recoveryId, @Nullable CodeClaim claim) implements SurvivalRequest {
        /** What ties a lasting code to one session, on whichever router. */
        public static SecretBytes challenge(Token recoveryId) {
            return SecretBytes.of(
                    recoveryId.derive("waystation recovered code 1").toBytes());
        }

        public RecoveryIds firstIds() {
            return new RecoveryIds(recoveryId, null);
        }

        public static Survive read(PayloadReader in) throws PayloadException {
            return new Survive(Token.read(in), in.bool() ? CodeClaim.read(in) : null);
        }

        public PayloadWriter writeTo(PayloadWriter out) {
            recoveryId.writeTo(out).bool(claim != null);
            return claim == null ? out : claim.writeTo(out);
        }

        @Override
        public FrameHeader toFrame() {
            return writeTo(new PayloadWriter()).toFrame(FrameType.SURVIVE);
        }
    }

    /** This player's game has a router that could take the session over. */
    record Standby(FleetMessage.Addresses router) implements SurvivalRequest {
        public static Standby read(PayloadReader in) throws PayloadException {
            return in.finish(new Standby(FleetMessage.Addresses.read(in)));
        }

        @Override
        public FrameHeader toFrame() {
            return router.writeTo(new PayloadWriter()).toFrame(FrameType.STANDBY);
        }
    }

    /**
     * Tells a successor that this member has lost its router. It binds the member to nothing.
     *
     * @param secret proves the seat
     * @param epoch of the member's log, which runs from the number {@code first} to the number {@code last}
     * @param promised the highest round that it has committed to
     * @param rank the successor's place in the member's list
     * @param host the member in whose game the successor runs, or 0
     * @param certain whether it knows that its router is gone, or has waited out the grace
     */
    record Wait(
            RecoveryIds ids,
            int member,
            Token secret,
            long epoch,
            long first,
            long last,
            int promised,
            int rank,
            int host,
            boolean certain,
            Quorum quorum)
            implements SurvivalRequest {
        /** Unlike the ticket, it takes no seat from a router that its member has reached. */
        public static Token secretOf(Token ticket) {
            return ticket.derive("waystation seat secret 1");
        }

        /** What all members hold, so that a successor can check a secret or a ticket. */
        public static Token verifierOf(Token secret) {
            return secret.derive("waystation seat verifier 1");
        }

        public static Wait read(PayloadReader in) throws PayloadException {
            return in.finish(new Wait(
                    RecoveryIds.read(in),
                    in.u16(),
                    Token.read(in),
                    in.count(),
                    in.count(),
                    in.count(),
                    in.u32(),
                    in.u8(),
                    in.u16(),
                    in.bool(),
                    Quorum.read(in)));
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out = ids.writeTo(new PayloadWriter()).u16(member);
            secret.writeTo(out).u64(epoch).u64(first).u64(last).u32(promised);
            return quorum.writeTo(out.u8(rank).u16(host).bool(certain)).toFrame(FrameType.WAIT);
        }
    }

    /** A part of the report with which a member commits to an epoch. */
    record ReportPart(long epoch, boolean last, SecretBytes bytes) implements SurvivalRequest {
        public static final int MAX_BYTES = 15 * 1024;

        /** What the payload has besides those bytes. */
        public static final int FIXED_BYTES = 13;

        public static ReportPart read(PayloadReader in) throws PayloadException {
            return in.finish(new ReportPart(in.count(), in.bool(), SecretBytes.of(in.sizedBytes(MAX_BYTES))));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter()
                    .u64(epoch)
                    .bool(last)
                    .sizedBytes(bytes.bytes())
                    .toFrame(FrameType.REPORT);
        }
    }
}
