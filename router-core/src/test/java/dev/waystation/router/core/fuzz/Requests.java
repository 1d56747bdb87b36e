package dev.waystation.router.core.fuzz;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.AccessKey;
import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.Feature;
import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.protocol.internal.LinkMessage;
import dev.waystation.protocol.internal.LobbyRequest;
import dev.waystation.protocol.internal.Opaque;
import dev.waystation.protocol.internal.PayloadException;
import dev.waystation.protocol.internal.PayloadWriter;
import dev.waystation.protocol.internal.PropertySet;
import dev.waystation.protocol.internal.SessionTerms;
import dev.waystation.protocol.internal.WireString;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Frames that are sound, or nearly so, which a fuzzer would seldom hit on. It chooses only what matters in them. */
final class Requests {
    static final AccessKey KEY = new AccessKey("key");
    static final WireString BUILD = WireString.cut("b", Protocol.MAX_NAME_BYTES);

    private static final List<Kind> KINDS = List.of(Kind.values());

    private Requests() {}

    /** Puts a sound header before the bytes, and takes its fields from the first four. */
    static byte[] frame(byte[] bytes, boolean compressed, int bodySize) {
        ByteBuffer fields = ByteBuffer.wrap(Arrays.copyOf(bytes, 4));
        int body = Math.max(0, bodySize);
        byte[] frame = new byte[FrameHeader.BYTES + body];
        Kind kind = KINDS.get((fields.get(0) & 0xFF) % KINDS.size());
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
                        : KEY.answer(challenge));
    }

    static byte[] quickMatch(int choices) {
        boolean passesOwnership = choices % 2 == 0;
        long graceMillis = 100L * (choices / 2);
        SessionTerms terms =
                new SessionTerms(BUILD, BUILD, 3, false, passesOwnership, graceMillis, Opaque.EMPTY, PropertySet.EMPTY);
        return bytes(new LobbyRequest.QuickMatch(terms, PropertySet.EMPTY, false));
    }

    static byte[] pulse(long taken, int window, int flags) {
        PayloadWriter out = new PayloadWriter().u64(taken).u32(window);
        return out.bytes(new byte[12]).toFrame(Kind.PULSE).flags(flags).array();
    }

    static byte[] bytes(ClientMessage message) {
        return message.toFrame().array();
    }
}
