package dev.waystation.router.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.protocol.internal.wire.WireException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Whatever a router sends, over however many sockets, the client throws nothing, writes only whole frames, and ends in one
 * closed event. Fuzz it with {@code bin/fuzz Link}.
 */
public final class LinkFuzzTest {
    private static final List<FrameType> KINDS = List.of(FrameType.values());
    private static final WireString NAME = WireString.cut("b", Protocol.MAX_NAME_BYTES);
    private static final int MAX_PAYLOAD = 1 << 16;
    private static final byte[] NOISE = new byte[MAX_PAYLOAD];

    static {
        new SplittableRandom(0).nextBytes(NOISE);
    }

    private final HandDriven router = new HandDriven();
    private final Session<byte[]> session = Multiplayer.game("b")
            .accessKey("key")
            .receiveQueueBytes(16 * 1024)
            .network(router)
            .build()
            .join(RouterAddress.parse("first.example,second.example"), 1);
    private int resumes;
    private int closings;

    private final SessionListener<byte[]> game = new SessionListener<>() {
        @Override
        public void onMessage(Member from, byte[] message) {
            assertEquals(0, closings);
        }

        @Override
        public void onResumed() {
            resumes++;
        }

        @Override
        public void onClosed(Reason reason) {
            assertFalse(reason.message().isEmpty());
            closings++;
        }
    };

    LinkFuzzTest() {}

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Link.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    @Test
    void aFewStepsReachAResume() throws Exception {
        play(Base64.getDecoder().decode("AgAFAWQDAAQACQHIBgAJAQUHAQoFAWQLAA=="));

        assertEquals(1, resumes);
    }

    public static void fuzzerTestOneInput(byte[] input) throws WireException {
        new LinkFuzzTest().play(input);
    }

    /** The input is a series of steps: a byte that picks the action, a count, and that many bytes. */
    private void play(byte[] input) throws WireException {
        router.serve();
        for (int at = 0; at + 2 <= input.length; ) {
            int end = Math.min(input.length, at + 2 + (input[at + 1] & 0xFF));
            step((input[at] & 0xFF) % 13, Arrays.copyOfRange(input, at + 2, end));
            router.serve();
            at = end;
        }
        session.leave();
        router.now += MINUTES.toNanos(1);
        router.serve();
        session.poll(game);
        assertEquals(1, closings);
    }

    private void step(int action, byte[] bytes) {
        ByteBuffer fields = ByteBuffer.wrap(Arrays.copyOf(bytes, 8));
        int first = fields.get(0) & 0xFF;
        switch (action) {
            case 0 -> router.send(bytes);
            case 1 -> router.send(frame(fields, bytes));
            case 2 -> send(new RouterMessage.Welcome(1, NAME, Feature.all() & ~(first << 24), MAX_PAYLOAD, 1));
            case 3 -> send(new LinkMessage.SeatHeld(30_000 - fields.getInt(0), new Token(1, 2), new Token(3, 4)));
            case 4 -> {
                send(new RouterMessage.Joined(new SessionInfo(1, NAME, NAME, NAME, 2, 2, NAME, true)));
                send(new RouterMessage.MemberList(
                        1, List.of(new MemberInfo(1, NAME, NAME, false), new MemberInfo(2, NAME, NAME, true))));
            }
            case 5 -> router.send(pulse(fields));
            case 6 -> router.end(first % 2 == 0 ? new IOException("reset") : null);
            case 7 -> router.now += MILLISECONDS.toNanos((long) first * first);
            case 8 -> router.room = first * first;
            case 9 -> session.broadcast(Arrays.copyOf(NOISE, Math.min(first * first, session.maxMessageBytes())));
            case 10 -> session.lock();
            case 11 -> session.poll(game);
            default -> session.leave();
        }
    }

    private void send(RouterMessage message) {
        router.send(message.toFrame(1).array());
    }

    /** Puts a sound header before the bytes, and takes its fields from the first four. */
    private static byte[] frame(ByteBuffer fields, byte[] bytes) {
        byte[] body = Arrays.copyOfRange(bytes, Math.min(4, bytes.length), bytes.length);
        FrameHeader frame = new PayloadWriter().bytes(body).toFrame(KINDS.get((fields.get(0) & 0xFF) % KINDS.size()));
        return frame.session(1)
                .sender(fields.get(1))
                .request(fields.get(2))
                .flags(fields.get(3))
                .array();
    }

    private byte[] pulse(ByteBuffer fields) {
        PayloadWriter out = new PayloadWriter().u64(router.taken - 3L * fields.getShort(2));
        out.u32(fields.get(0) << 12).u64(0).u32(10_000 + fields.getInt(4));
        return out.toFrame(FrameType.PULSE).flags(fields.get(1)).array();
    }
}
