package dev.waystation.router.core.internal.routing;

import static dev.waystation.router.core.internal.fixture.Frames.broadcast;
import static dev.waystation.router.core.internal.fixture.Frames.broadcastBlock;
import static dev.waystation.router.core.internal.fixture.Frames.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.memory.Page;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForwardingTest {
    private final TestCore bench = new TestCore(Limits.defaults());
    private final TestClient stock = bench.stockPlayer();
    private final TestClient ours = bench.player();
    private final TestClient reader = bench.player();

    @BeforeEach
    void seatEveryone() {
        bench.session(stock, ours, reader);
    }

    @Test
    void theLargestPayloadIsDeliveredAndHeldOnlyOnce() {
        byte[] payload = noise(Protocol.MAX_PAYLOAD_BYTES, 1);
        stock.stopReading();
        reader.stopReading();

        ours.send(broadcast(payload));
        assertThat(bench.count(Counter.MEMORY_BYTES)).isLessThan(payload.length + 64 * 1024L);

        reader.readAll();
        assertThat(Arrays.equals(reader.only().payload, payload)).isTrue();
    }

    @Test
    void aPlainBodyStaysPlainHoweverWellItWouldCompress() {
        stock.send(broadcast(new byte[100_000]));

        assertThat(reader.only().header.isCompressed()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSelfContainedBlockIsPassedOnAsItCame(boolean fromStock) {
        byte[] payload = Frames.join(noise(500, 1), new byte[500]);
        byte[] block = Frames.selfContained(payload);

        (fromStock ? stock : ours).send(broadcastBlock(block, payload.length));

        TestClient.Received received = reader.only();
        assertThat(received.header.bodySize()).isEqualTo(block.length);
        assertThat(received.payload).isEqualTo(payload);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 5000, 65_535, 300_000})
    void aLinkedBlockReachesBackIntoEarlierPayloads(int earlierSize) {
        byte[] earlier = noise(earlierSize, 2);
        int distance = Math.min(earlierSize, 65_535);
        stock.send(broadcast(earlier));
        reader.take();

        stock.send(broadcastBlock(Frames.linked(distance, distance), distance + 5));

        byte[] repeated = Arrays.copyOfRange(earlier, earlierSize - distance, earlierSize);
        assertThat(reader.only().payload).isEqualTo(Frames.join(repeated, new byte[5]));
    }

    @Test
    void aLargeLinkedBlockIsCompressedAgainAndASmallOneGoesPlain() {
        stock.send(broadcastBlock(Frames.linked(1, 95), 100));
        assertThat(reader.only().header.isCompressed()).isFalse();

        stock.send(broadcastBlock(Frames.linked(1, 999_995), 1_000_000));
        TestClient.Received large = reader.only();
        assertThat(large.header.bodySize()).isLessThan(10_000);
        assertThat(large.payload).isEqualTo(new byte[1_000_000]);
    }

    @Test
    void aLinkedBlockFromAClientThatPromisedNoneCostsOnlyItsSender() {
        ours.send(broadcastBlock(Frames.linked(1, 95), 100));

        assertThat(ours.lastWords()).isEqualTo("protocol error: the LZ4 block has a match outside the history");
        assertThat(reader.takeKinds()).containsExactly(FrameType.MEMBER_LEFT);
        assertThat(bench.count(Counter.CLOSED_FRAMING_ERROR)).isOne();
    }

    @Test
    void framesBeforeAFramingErrorAreAnsweredAheadOfIt() {
        byte[] toAll = Frames.frame(FrameType.SEND_BROADCAST, new byte[3], 3)
                .flags(FrameHeader.FLAG_INCLUDE_SENDER)
                .array();

        ours.send(Frames.join(toAll, new byte[4], toAll));

        assertThat(ours.takeKinds()).containsExactly(FrameType.GAME_DATA, FrameType.ERROR);
        assertThat(reader.takeKinds()).containsExactly(FrameType.GAME_DATA, FrameType.MEMBER_LEFT);
    }

    @Test
    void aHistoryGrowsWithWhatWasSentAndOnlyForStockClients() {
        long before = bench.count(Counter.MEMORY_BYTES);
        ours.send(broadcast(new byte[100_000]));
        assertThat(bench.count(Counter.MEMORY_BYTES)).isEqualTo(before).isEqualTo(Page.BYTES);

        stock.send(broadcast(new byte[10_000]));
        assertThat(bench.count(Counter.MEMORY_BYTES)).isEqualTo(3 * Page.BYTES);
        stock.send(broadcast(new byte[100_000]));
        assertThat(bench.count(Counter.MEMORY_BYTES)).isEqualTo(65_536);
    }

    @Test
    void aJoinDoesNotOvertakeAMessageThatCameBeforeItInTheSamePass() {
        TestClient host = bench.player();
        TestClient late = bench.player();
        int session = bench.session(host);

        host.offer(broadcast(new byte[1]));
        late.offer(new ClientMessage.Join(session, TestCore.BUILD).toFrame().array());
        bench.settle();

        assertThat(late.takeKinds()).containsExactly(FrameType.JOINED_SESSION, FrameType.MEMBER_LIST);
    }

    @Test
    void whatArrivesInOnePassLeavesInOneWrite() {
        byte[] three = Frames.join(broadcast(new byte[1]), Frames.sendTo(reader, new byte[2]), broadcast(new byte[3]));
        TestClient stranger = bench.player();
        bench.session(stranger);
        int before = reader.writes;

        stock.offer(three);
        stranger.offer(Frames.sendTo(stranger, new byte[4]));
        ours.offer(three);
        bench.settle();

        assertThat(reader.take()).extracting(frame -> frame.payload.length).containsExactly(1, 2, 3, 1, 2, 3);
        assertThat(reader.writes - before).isOne();
        assertThat(stranger.only().payload).hasSize(4);
    }
}
