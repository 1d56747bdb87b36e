package dev.waystation.router.client;

import static dev.waystation.router.client.ScriptedRouter.OTHER;
import static dev.waystation.router.client.ScriptedRouter.YOU;
import static dev.waystation.router.client.ScriptedRouter.frame;
import static dev.waystation.router.client.ScriptedRouter.game;
import static dev.waystation.router.client.ScriptedRouter.member;
import static dev.waystation.router.client.ScriptedRouter.session;
import static dev.waystation.router.client.ScriptedRouter.welcome;
import static dev.waystation.router.client.ScriptedRouter.zeros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.game.MessageTypes;
import dev.waystation.router.client.internal.link.MemoryBounds;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What receiving costs a game, whatever the other players send. */
class ReceivingTest {
    private static final int MIB = 1 << 20;

    private record Position(float x, float y) {}

    private final HandDriven router = new HandDriven();
    private final List<Object> heard = new ArrayList<>();

    private final SessionListener<byte[]> game = new SessionListener<>() {
        @Override
        public void onMessage(Member from, byte[] message) {
            heard.add(message.length);
            router.now += Duration.ofMillis(15).toNanos();
        }

        @Override
        public void onUnreadable(Member from, Exception problem) {
            heard.add(problem.getMessage());
        }
    };

    private <M> Session<M> seat(Multiplayer.Builder<M> builder, int features) throws WireException {
        Session<M> session = builder.network(router).build().join(RouterAddress.parse("a"), 1);
        router.serve();
        send(welcome(features, 0));
        if (Feature.RESUME.isIn(features)) {
            send(new LinkMessage.SeatHeld(30_000, new Token(1, 2), new Token(3, 4)));
        }
        send(new RouterMessage.Joined(session("Den")));
        send(new RouterMessage.MemberList(1, List.of(member(YOU), member(OTHER))));
        router.serve();
        assertThat(session.poll((from, message) -> {})).isOne();
        assertThat(session.joined().result()).isPresent();
        return session;
    }

    private void send(RouterMessage message) {
        router.send(message.toFrame(YOU).array());
    }

    private static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    @ParameterizedTest(name = "linked blocks: {0}")
    @ValueSource(booleans = {false, true})
    void aMessageOverTheGamesLimitIsReportedAndTheSessionGoesOn(boolean linked) throws WireException {
        Session<byte[]> session = seat(game().maxMessageBytes(5000), linked ? 0 : Feature.NO_LINKED_BLOCKS.mask());
        for (int size : new int[] {5001, 5000}) {
            router.send(zeros(FrameType.GAME_DATA, size).array());
            for (byte each : frame(FrameType.GAME_DATA, new byte[size]).array()) {
                router.send(new byte[] {each});
            }
        }
        session.poll(game);

        String refusal =
                "the message takes 5001 bytes, and this game takes at most 5000; its maxMessageBytes sets that";
        assertThat(heard).containsExactly(refusal, refusal, 5000, 5000);
        assertThat(session.maxMessageBytes()).isEqualTo(5000);
        assertThatThrownBy(() -> session.broadcast(new byte[5001]))
                .isInstanceOf(MessageTooLargeException.class)
                .hasMessageContaining("maxMessageBytes allows at most 5000");
    }

    @Test
    void aMessageOverTheLimitIsNeverHeld() throws WireException {
        Session<byte[]> session = seat(game().maxMessageBytes(MIB), Feature.NO_LINKED_BLOCKS.mask());
        byte[] plain = frame(FrameType.GAME_DATA, new byte[8 * MIB]).array();
        byte[] start = Arrays.copyOf(plain, 100);
        byte[] rest = Arrays.copyOfRange(plain, 100, plain.length);
        byte[] packed = zeros(FrameType.GAME_DATA, 8 * MIB).array();

        long before = allocated();
        List.of(start, rest, packed).forEach(router::send);
        session.poll(game);

        assertThat(allocated() - before).isLessThan(MIB);
        assertThat(heard).hasSize(2).allMatch(String.class::isInstance);
    }

    @Test
    void aPollThatInflatesMuchEndsAfterAFrameOrSoAndLosesNothing() throws WireException {
        Session<byte[]> session = seat(game(), Feature.NO_LINKED_BLOCKS.mask());
        for (int i = 0; i < 3; i++) {
            router.send(zeros(FrameType.GAME_DATA, 5 * MIB).array());
        }
        for (int i = 0; i < 10; i++) {
            router.send(frame(FrameType.GAME_DATA, new byte[1]).array());
        }

        assertThat(List.of(session.poll(game), session.poll(game), session.poll(game)))
                .containsExactly(2, 2, 9);
    }

    @Test
    void aCodecThatRunsOutOfHeapMakesOneMessageUnreadable() throws WireException {
        Codec<byte[]> trusting = BufferCodec.of((bytes, out) -> {}, in -> new byte[in.readCount(Integer.MAX_VALUE)]);
        Session<byte[]> session = seat(game().messages(trusting), 0);
        router.send(frame(FrameType.GAME_DATA, HexFormat.of().parseHex("ffffffff07"))
                .array());
        router.send(frame(FrameType.GAME_DATA, new byte[] {3}).array());
        session.poll(game);

        assertThat(heard).containsExactly("the heap has no room to decode a message of 5 bytes", 3);
    }

    @Test
    void theDefaultBoundsFollowTheHeap() {
        assertThat(MemoryBounds.forHeap(80 * MIB))
                .isEqualTo(new MemoryBounds(5 * MIB, 5 * MIB, 20 * MIB, Protocol.MAX_PAYLOAD_BYTES, 8 * MIB));
        assertThat(MemoryBounds.forHeap(Long.MAX_VALUE))
                .isEqualTo(new MemoryBounds(
                        16 * MIB, 16 * MIB, 96 * MIB, Protocol.MAX_PAYLOAD_BYTES, Protocol.MAX_PAYLOAD_BYTES));
    }

    @Test
    void aPlayerWhoFellTooFarBehindWhileAwayIsToldSo() throws WireException {
        Session<byte[]> session = seat(game(), Feature.all());
        router.end(new IOException("reset"));
        router.serve();
        router.now += Duration.ofSeconds(1).toNanos();
        router.serve();
        send(Farewell.TOO_SLOW.message("too much came while you were away"));
        router.serve();

        assertThat(session.closed().result().map(Reason::kind)).contains(Reason.Kind.TOO_SLOW);
    }

    @Test
    void sendingAndPollingAPositionAllocatesNothing() throws WireException {
        Position position = new Position(3, 4);
        // The game's own object is the one that a real codec would make.
        BufferCodec<Position> fields = BufferCodec.of(
                (at, out) -> out.writeFloat(at.x()).writeFloat(at.y()),
                in -> in.readFloat() + in.readFloat() == 7 ? position : new Position(0, 0));
        MessageTypes<Position> types = MessageTypes.of(Position.class).with(1000, Position.class, fields);
        Session<Position> session = seat(game().messages(types), Feature.NO_LINKED_BLOCKS.mask());
        byte[] incoming = frame(FrameType.GAME_DATA, types.encode(position)).array();
        int[] counts = new int[2];
        SessionListener<Position> listener = (from, at) -> counts[0] += at.equals(position) ? 1 : 0;
        Runnable frames = () -> {
            for (int i = 0; i < 10_000; i++) {
                session.broadcast(position);
                counts[1] += router.discardOutput() / incoming.length;
                router.send(incoming);
                session.poll(listener);
            }
        };
        frames.run();

        long before = allocated();
        frames.run();

        assertThat(allocated() - before)
                .as("bytes for 10,000 messages each way")
                .isLessThan(10_000);
        assertThat(counts).containsExactly(20_000, 20_000);
    }
}
