package dev.waystation.router.service;

import static dev.waystation.router.service.testing.RawClient.broadcast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.Route;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** All the ways of joining a socket to the core must behave alike, above all when the socket fills up or ends. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransportsTest {
    Stream<Arguments> routes() {
        return Stream.of(
                Arguments.of(SocketKind.BEST, Route.PLAIN),
                Arguments.of(SocketKind.PORTABLE, Route.PLAIN),
                Arguments.of(SocketKind.BEST, Route.WSS_BY_PROXY));
    }

    private static byte[] noise(int size, int seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static void awaitCount(Router router, Counter counter, long atLeast) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> router.counters().get(counter) >= atLeast);
    }

    @ParameterizedTest
    @MethodSource("routes")
    void theLargestPayloadSentJustBeforeClosingArrives(SocketKind sockets, Route route) throws Exception {
        byte[] payload = noise(Protocol.MAX_PAYLOAD_BYTES, 1);
        try (Router router = route.apply(sockets.router()).start();
                RawClient reader = new RawClient(route.open(router)).greet()) {
            try (RawClient sender = new RawClient(route.open(router)).greet()) {
                sender.hostFor(reader);
                sender.send(broadcast(payload));
            }

            assertThat(Arrays.equals(reader.read(FrameType.GAME_DATA), payload)).isTrue();
            reader.read(FrameType.MEMBER_LEFT);
            assertThat(router.counters()).containsEntry(Counter.CLOSED_BY_CLIENT, 1L);
        }
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aHeldSenderGoesOnWhenTheReaderDoesAndNothingIsLost(SocketKind sockets, Route route) throws Exception {
        Limits limits = Limits.defaults().with(Limit.MEMORY, 4 << 20).with(Limit.STALL_TIMEOUT, 600_000);
        int messages = 3000;
        try (Router router = route.apply(sockets.router()).limits(limits).start();
                RawClient sender = new RawClient(route.open(router)).greet();
                RawClient reader = new RawClient(route.open(router)).greet()) {
            sender.hostFor(reader);
            FutureTask<Boolean> sending = new FutureTask<>(() -> {
                for (int i = 0; i < messages; i++) {
                    sender.send(broadcast(noise(i * 11, i)));
                }
                sender.endOutput();
                return true;
            });
            new Thread(sending).start();
            awaitCount(router, Counter.HELD_BACK, 1);

            for (int i = 0; i < messages; i++) {
                assertThat(Arrays.equals(reader.read(FrameType.GAME_DATA), noise(i * 11, i)))
                        .as("message %d", i)
                        .isTrue();
            }
            reader.read(FrameType.MEMBER_LEFT);
            assertThat(sending.get(60, TimeUnit.SECONDS)).isTrue();
            assertThat(sender.isAtEnd()).isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aClientThatEndsItsOutputStillGetsWhatIsDue(SocketKind sockets, Route route) throws Exception {
        try (Router router = route.apply(sockets.router()).start();
                RawClient sender = new RawClient(route.open(router)).greet();
                RawClient reader = new RawClient(route.open(router)).greet()) {
            sender.hostFor(reader);
            sender.send(broadcast(new byte[Protocol.MAX_PAYLOAD_BYTES]));
            awaitCount(router, Counter.MESSAGES, 1);
            reader.endOutput();
            sender.read(FrameType.MEMBER_LEFT);

            assertThat(reader.read(FrameType.GAME_DATA).length).isEqualTo(Protocol.MAX_PAYLOAD_BYTES);
            assertThat(reader.isAtEnd()).isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aResetWithABacklogIsAnOrdinaryDepartureAndFreesItsMemory(SocketKind sockets, Route route) throws Exception {
        try (Router router = route.apply(sockets.router()).start();
                RawClient sender = new RawClient(route.open(router)).greet()) {
            try (RawClient reader = new RawClient(route.open(router)).greet()) {
                sender.hostFor(reader);
                sender.send(broadcast(new byte[Protocol.MAX_PAYLOAD_BYTES]));
                awaitCount(router, Counter.MESSAGES, 1);
                reader.socket.setSoLinger(true, 0);
            }

            sender.read(FrameType.MEMBER_LEFT);
            await().atMost(Duration.ofSeconds(20)).until(() -> router.counters().get(Counter.CONNECTIONS) == 1);
            assertThat(router.counters())
                    .containsEntry(Counter.CLOSED_LOST, 1L)
                    .containsEntry(Counter.MEMORY_BYTES, 65_536L);
        }
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aClientThatKeepsSendingAfterItsMistakeStillReadsTheReason(SocketKind sockets, Route route) throws Exception {
        try (Router router = route.apply(sockets.router()).start();
                RawClient client = new RawClient(route.open(router)).greet()) {
            client.send(new byte[8 << 20]);

            assertThat(client.readError()).isEqualTo("protocol error: frame length 0 is not in 34..16843026");
            assertThat(client.isAtEnd()).isTrue();
        }
    }
}
