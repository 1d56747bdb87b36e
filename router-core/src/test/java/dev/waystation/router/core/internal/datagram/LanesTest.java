package dev.waystation.router.core.internal.datagram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.lane.LaneMessage;
import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LanesTest {
    private final TestCore bench = new TestCore(Limits.defaults());
    private final TestClient stock = bench.stockPlayer();
    private final TestClient sender = bench.connect();
    private long number;

    @BeforeEach
    void meet() {
        int session = bench.session(stock);
        sender.send(new ClientMessage.Hello(TestCore.BUILD, FrameHeader.VERSION, Feature.all()));
        sender.send(new ClientMessage.Join(session, TestCore.BUILD));
        stock.take();
        sender.take();
    }

    @Test
    void memberWithoutTheFeatureGetsPlainMessagesThatAreReplacedWhileItDoesNotRead() {
        open();
        put(0, "first");
        assertThat(texts(stock)).containsExactly("first");

        stock.stopReading();
        for (int i = 0; i < 500; i++) {
            put(0, "at " + i);
            bench.advance(Duration.ofMillis(20));
        }
        stock.readAll();
        bench.advance(Duration.ofMillis(20));

        assertThat(texts(stock)).hasSizeLessThan(30).endsWith("at 499");
        assertThat(bench.count(Counter.HELD_BACK)).isZero();
        assertThat(bench.count(Counter.MESSAGES)).isZero();
    }

    @Test
    void valuesThatComeBeforeLaneOpenAreIgnored() {
        put(0, "replayed");

        assertThat(texts(stock)).isEmpty();
    }

    @Test
    void badBatchIsRefusedWhole() {
        open();
        sender.send(entry(entry(new PayloadWriter(), 0, "sound"), LaneValue.SLOTS, "")
                .toFrame(FrameType.LANE_VALUES)
                .array());

        assertThat(sender.lastWords()).contains("slot 1536");
        assertThat(texts(stock)).isEmpty();
    }

    @Test
    void laneIsUnknownToAClientThatWasNotGrantedIt() {
        stock.send(new LaneMessage.Ping(0, false).toFrame().array());

        assertThat(stock.lastWords()).contains("unknown message kind");
    }

    private void open() {
        sender.send(new LaneMessage.Open(1, new Token(1, 2), SecretBytes.EMPTY)
                .toFrame()
                .array());
    }

    private void put(int slot, String text) {
        sender.send(entry(new PayloadWriter(), slot, text)
                .toFrame(FrameType.LANE_VALUES)
                .array());
    }

    private PayloadWriter entry(PayloadWriter out, int slot, String text) {
        return out.u64(++number)
                .u32(LaneValue.EVERYONE)
                .u16(slot)
                .u16(text.length())
                .bytes(text.getBytes(UTF_8));
    }

    private static List<String> texts(TestClient client) {
        List<TestClient.Received> frames = client.take();
        assertThat(frames).allMatch(frame -> frame.kind == FrameType.GAME_DATA);
        return frames.stream().map(frame -> new String(frame.payload, UTF_8)).toList();
    }
}
