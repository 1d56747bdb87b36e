package dev.waystation.protocol.internal.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.Decoded;
import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.lz4.NaiveLz4;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.WireException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class CodecPropertiesTest {
    @Property(seed = "1", tries = 100)
    void everyMessageSurvivesTheWire(@ForAll("samples") Samples samples) throws WireException {
        List<Object> sent = samples.messages();
        List<Object> read = new ArrayList<>();
        FrameDecoder decoder = new FrameDecoder(
                (kind, header, payload) -> read.add(Messages.read(kind, header, new PayloadReader(payload))));
        for (Object message : sent) {
            byte[] frame = Messages.frameOf(message).array();
            decoder.feed(frame, 0, frame.length);
        }
        assertThat(read).isEqualTo(sent);
    }

    @Property(seed = "2", tries = 30)
    void aStructuredPayloadMustBeUsedUpExactly(@ForAll("samples") Samples samples) throws FramingException {
        for (Object message : samples.messages()) {
            FrameHeader frame = Messages.frameOf(message);
            FrameType kind = frame.checkFields();
            int size = frame.payloadSize();
            if (size == 0 || kind == FrameType.OK || kind == FrameType.SESSION_CLOSED) {
                continue;
            }
            byte[] padded = Arrays.copyOf(frame.array(), frame.frameSize() + 1);
            for (int wrongSize : new int[] {0, samples.random.nextInt(size), size - 1, size + 1}) {
                assertThatThrownBy(
                                () -> Messages.read(
                                        kind, frame, new PayloadReader(padded, FrameHeader.BYTES, wrongSize)),
                                "%s in %d bytes",
                                message,
                                wrongSize)
                        .isInstanceOf(PayloadException.class);
            }
        }
    }

    @Property(seed = "3", tries = 100)
    void aDiscoveryReplySurvivesTheWire(
            @ForAll("samples") Samples samples, @ForAll @IntRange(min = 1, max = 0xFFFF) int port)
            throws PayloadException {
        Discovery.Reply reply = new Discovery.Reply(port, samples.string(63), samples.string(63));
        assertThat(Discovery.Reply.read(new PayloadReader(reply.toBytes()))).isEqualTo(reply);
        assertThat(reply.toBytes().length).isLessThan(Discovery.BUFFER_BYTES);
    }

    @Property(seed = "4", tries = 60)
    void plainSelfContainedAndLinkedFramesSurviveAnySplit(
            @ForAll("samples") Samples samples,
            @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 1, max = 5000) Integer> pieces) {
        Random random = samples.random;
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        List<Decoded.Frame> sent = new ArrayList<>();
        byte[] history = {};
        for (int frames = 0; frames < 10; frames++) {
            byte[] payload = samples.payload(random.nextInt(4) == 0 ? 40_000 : 100);
            FrameHeader header =
                    new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0).init(FrameType.GAME_DATA, payload.length);
            header.flags(random.nextInt())
                    .session(random.nextInt())
                    .sender(random.nextInt())
                    .target(random.nextInt())
                    .request(random.nextInt());
            byte[] body = payload;
            if (payload.length > 0 && random.nextInt(3) > 0) {
                body = NaiveLz4.encode(random.nextBoolean() ? history : new byte[0], payload);
                header.compressedBody(body.length);
            }
            stream.writeBytes(header.array());
            stream.writeBytes(body);
            sent.add(Decoded.Frame.of(FrameType.GAME_DATA, header, payload));
            history = NaiveLz4.concat(history, payload);
        }
        assertThat(Decoded.inPieces(stream.toByteArray(), () -> pieces.get(random.nextInt(pieces.size()))))
                .isEqualTo(new Decoded(sent, null));
    }

    @Provide
    Arbitrary<Samples> samples() {
        return Arbitraries.longs().withoutEdgeCases().map(Samples::new);
    }
}
