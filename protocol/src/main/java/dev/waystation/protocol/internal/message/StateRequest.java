package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/** What a client that was granted {@link Feature#SHARED_STATE} can ask. */
public sealed interface StateRequest extends ClientMessage {
    /**
     * Goes ahead of CREATE, ENTER or QUICK_MATCH, and holds until the next one. It has no answer.
     *
     * @param onlySession whether an ENTER without a code is for the only listed session of its build
     * @param runsRouter whether the router is inside the sender's game. It counts only for a session's creator, on a
     *     router that knows it can be true
     */
    record EntryOptions(
            SessionRules rules, boolean spectates, boolean neverHosts, boolean onlySession, boolean runsRouter)
            implements StateRequest {
        public static final EntryOptions NONE = new EntryOptions(SessionRules.NONE, false, false, false);

        public EntryOptions(SessionRules rules, boolean spectates, boolean neverHosts, boolean onlySession) {
            this(rules, spectates, neverHosts, onlySession, false);
        }

        public static EntryOptions read(PayloadReader in) throws PayloadException {
            return in.finish(new EntryOptions(SessionRules.read(in), in.bool(), in.bool(), in.bool(), in.bool()));
        }

        public EntryOptions onOwnRouter() {
            return withRunsRouter(true);
        }

        public EntryOptions withRunsRouter(boolean runs) {
            return new EntryOptions(rules, spectates, neverHosts, onlySession, runs);
        }

        /** Whether the request that follows makes sense without these, as it has to on an older router. */
        public boolean canBeLeftOut() {
            return onOwnRouter().equals(NONE.onOwnRouter());
        }

        @Override
        public FrameHeader toFrame() {
            return rules.writeTo(new PayloadWriter())
                    .bool(spectates)
                    .bool(neverHosts)
                    .bool(onlySession)
                    .bool(runsRouter)
                    .toFrame(FrameType.ENTRY_OPTIONS);
        }
    }

    /**
     * Proves an account. It has no answer: the frames after it wait, and a false proof ends the connection.
     *
     * @param publicKey empty if the proof is a token
     * @param proof the key's signature of a nonce, or a token
     */
    record SignIn(SecretBytes publicKey, SecretBytes proof) implements StateRequest {
        public static final int MAX_PROOF_BYTES = 8192;
        private static final int MAX_KEY_BYTES = 128;

        public static SignIn read(PayloadReader in) throws PayloadException {
            return in.finish(new SignIn(
                    SecretBytes.of(in.sizedBytes(MAX_KEY_BYTES)), SecretBytes.of(in.sizedBytes(MAX_PROOF_BYTES))));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter()
                    .sizedBytes(publicKey.bytes())
                    .sizedBytes(proof.bytes())
                    .toFrame(FrameType.SIGN_IN);
        }
    }

    /** The owner's answer to an APPLICANT. The reason counts only for a refusal. */
    record Admit(int applicant, boolean admitted, WireString reason) implements StateRequest {
        public static Admit read(FrameHeader header, PayloadReader in) throws PayloadException {
            return in.finish(new Admit(header.target(), in.bool(), in.string(Protocol.MAX_REASON_BYTES)));
        }

        @Override
        public FrameHeader toFrame() {
            return new PayloadWriter()
                    .bool(admitted)
                    .string(reason)
                    .toFrame(FrameType.ADMIT)
                    .target(applicant);
        }
    }

    /** The list for every SEND_TO_LIST until the next one. It has no answer. */
    record Recipients(List<Integer> members) implements StateRequest {
        public Recipients {
            members = List.copyOf(members);
        }

        public static Recipients read(PayloadReader in) throws PayloadException {
            return in.finish(new Recipients(in.list(Protocol.MAX_NETWORK_ID, PayloadReader::u16)));
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out = new PayloadWriter().u32(members.size());
            members.forEach(out::u16);
            return out.toFrame(FrameType.RECIPIENTS);
        }
    }

    /** The version that a key must have, which is {@link StoreEntry#ABSENT} if it must have no entry. */
    record Condition(StoreKey key, long version) {}

    /** One step of a transaction. */
    record Write(StoreKey key, Action action, SecretBytes value) {
        /** The wire has the ordinal. */
        public enum Action {
            REMOVE,
            /** An entry that is the writer's stays so. */
            PUT,
            /** Makes it the writer's, until it is removed when the writer leaves. */
            OWN,
            /** Makes it the writer's, until it comes free when the writer leaves. */
            BORROW
        }
    }

    /** Writes that take effect together and in their order, if every condition holds. */
    record Transact(List<Condition> conditions, List<Write> writes) implements StateRequest {
        public static final int MAX_STEPS = 4096;

        public Transact {
            conditions = List.copyOf(conditions);
            writes = List.copyOf(writes);
        }

        public static Transact read(PayloadReader in) throws PayloadException {
            return in.finish(new Transact(
                    in.list(MAX_STEPS, field -> new Condition(StoreKey.read(field), field.u64())),
                    in.list(
                            MAX_STEPS,
                            field -> new Write(
                                    StoreKey.read(field),
                                    field.oneOf("action", Write.Action.values()),
                                    StoreEntry.readValue(field)))));
        }

        /** The size of its payload. */
        public long wireSize() {
            return 2 * Integer.BYTES
                    + conditions.stream()
                            .mapToLong(each -> each.key.wireSize() + Long.BYTES)
                            .sum()
                    + writes.stream()
                            .mapToLong(each -> each.key.wireSize() + 1L + Integer.BYTES + each.value.size())
                            .sum();
        }

        @Override
        public FrameHeader toFrame() {
            PayloadWriter out = new PayloadWriter().u32(conditions.size());
            conditions.forEach(condition -> condition.key.writeTo(out).u64(condition.version));
            out.u32(writes.size());
            writes.forEach(write -> write.key.writeTo(out).oneOf(write.action).sizedBytes(write.value.bytes()));
            return out.toFrame(FrameType.TRANSACT);
        }
    }
}
