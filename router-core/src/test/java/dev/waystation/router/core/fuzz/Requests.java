package dev.waystation.router.core.fuzz;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Frames that are sound, or nearly so, which a fuzzer would seldom hit on. It chooses only what matters in them. */
final class Requests {
    static final AccessKey KEY = new AccessKey("key");
    static final WireString BUILD = WireString.cut("b", Protocol.MAX_NAME_BYTES);

    private static final List<FrameType> KINDS = List.of(FrameType.values());

    private Requests() {}

    /** Puts a sound header before the bytes, and takes its fields from the first four. */
    static byte[] frame(byte[] bytes, boolean compressed, int bodySize) {
        ByteBuffer fields = ByteBuffer.wrap(Arrays.copyOf(bytes, 4));
        int body = Math.max(0, bodySize);
        byte[] frame = new byte[FrameHeader.BYTES + body];
        FrameType kind = KINDS.get((fields.get(0) & 0xFF) % KINDS.size());
        FrameHeader header = new FrameHeader().wrap(frame, 0).init(kind, compressed ? fields.getChar(2) : body);
        header.session(fields.get(1) & 7).target(fields.get(1) & 7).flags(fields.get(1) >> 3);
        if (compressed) {
            header.compressedBody(body);
        }
        if (bytes.length > 4) {
            System.arraycopy(bytes, 4, frame, FrameHeader.BYTES, bytes.length - 4);
        }
        return frame;
    }

    /** HELLO without these features of the top eight, or the answer to a challenge. */
    static byte[] greeting(CheckingClient client, int without) throws PayloadException {
        LinkMessage.Challenge challenge = client.challenge;
        client.challenge = null;
        return bytes(
                challenge == null
                        ? new ClientMessage.Hello(BUILD, FrameHeader.VERSION, Feature.all() & ~(without << 24))
                        : LinkMessage.Proof.of(KEY, challenge));
    }

    static byte[] quickMatch(int choices) {
        boolean passesOwnership = choices % 2 == 0;
        long graceMillis = 100L * (choices / 2);
        SessionConfig terms = new SessionConfig(
                BUILD, BUILD, 3, false, passesOwnership, graceMillis, SecretBytes.EMPTY, PropertySet.EMPTY);
        return bytes(new LobbyRequest.QuickMatch(terms, PropertySet.EMPTY, false));
    }

    /** One of the requests of shared state, about small ids and a few keys. The second byte picks it. */
    static byte[] sharedState(byte[] choices) {
        int a = choices[0] & 0xFF;
        int b = choices[2] & 0xFF;
        StoreKey key = new StoreKey(BUILD, WireString.cut("k" + a % 3, 2));
        StateRequest.Write.Action action =
                List.of(StateRequest.Write.Action.values()).get(a / 3 % 4);
        return bytes(
                switch (choices[1] & 7) {
                    case 1 ->
                        new StateRequest.EntryOptions(
                                new SessionRules(a & 3, (a & 4) != 0, (a >> 3) * 100, 0, b >> 2),
                                (b & 1) != 0,
                                (b & 2) != 0,
                                b > 200);
                    case 2 -> new LobbyRequest.Enter(a & 3, null, BUILD, SecretBytes.EMPTY, PropertySet.EMPTY);
                    case 3 -> new StateRequest.Admit(a & 7, b % 2 == 0, BUILD);
                    case 4 -> new StateRequest.Recipients(List.of(a & 7, b & 7));
                    case 5 -> new LobbyRequest.HandOver(a & 7);
                    default ->
                        new StateRequest.Transact(
                                a < 128 ? List.of() : List.of(new StateRequest.Condition(key, b % 4)),
                                List.of(new StateRequest.Write(key, action, SecretBytes.of(new byte[b * 10]))));
                });
    }

    static byte[] pulse(long taken, int window, int flags) {
        PayloadWriter out = new PayloadWriter().u64(taken).u32(window);
        return out.bytes(new byte[12]).toFrame(FrameType.PULSE).flags(flags).array();
    }

    static byte[] bytes(ClientMessage message) {
        return message.toFrame().array();
    }
}
