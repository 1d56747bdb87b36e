package dev.waystation.it.client;

import static dev.waystation.it.client.Table.PATIENCE;
import static dev.waystation.it.client.Table.bytes;
import static dev.waystation.it.client.Table.noise;
import static dev.waystation.it.client.Table.receive;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.waystation.router.client.MessageTooLargeException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.Transport;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
@OverEachTransport
class FlowTest {
    private static final int MIB = 1 << 20;

    private final Transport transport;

    FlowTest(Transport transport) {
        this.transport = transport;
    }

    /** A router that holds little for one client, and waits for it as long as a test can take. */
    private Table tightTable() {
        return new Table(
                transport,
                Router.onLoopback()
                        .limits(Limits.defaults()
                                .with(Limit.MAX_PAYLOAD, MIB)
                                .with(Limit.BACKLOG, 3 * MIB)
                                .with(Limit.STALL_TIMEOUT, 180_000)));
    }

    @Test
    void theLargestMessageArrivesWhetherOrNotItCompresses() throws Exception {
        try (Table table = new Table(
                transport, Router.onLoopback().limits(Limits.defaults().with(Limit.MEMORY, 128 * MIB)))) {
            Session<byte[]> ada = table.host(bytes("Ada"));
            Session<byte[]> ben = table.join(bytes("Ben"), ada);
            for (byte[] world : List.of(noise(16_777_184), Arrays.copyOf(noise(1000), 16_777_184))) {
                assertThat(ada.broadcast(world)).isEqualTo(SendResult.ACCEPTED);
                assertThat(Arrays.mismatch(receive(ben, 1).get(0), world)).isEqualTo(-1);
            }
            assertThatThrownBy(() -> ada.broadcast(new byte[16_777_185])).isInstanceOf(MessageTooLargeException.class);
        }
    }

    @Test
    void aGameThatStopsPollingHoldsBackTheSenderAndLosesNothing() throws Exception {
        try (Table table = tightTable()) {
            Session<byte[]> ada = table.host(bytes("Ada").sendQueueBytes(MIB));
            Session<byte[]> ben = table.join(bytes("Ben").receiveQueueBytes(MIB), ada);
            assertThat(ada.maxMessageBytes()).isEqualTo(MIB);
            ByteBuffer message = ByteBuffer.wrap(noise(MIB / 16));
            int sent = 0;
            // The wait only paces the loop: it ends once the sender has been refused for a while and the router holds
            // it back.
            while (ada.awaitSendRoom(Duration.ofMillis(200))
                    || table.router.counters().get(Counter.HELD_BACK) == 0) {
                sent += ada.broadcast(message.putInt(0, sent).array()).accepted() ? 1 : 0;
                assertThat(ada.queuedBytes()).isLessThan(MIB + MIB / 8);
                assertThat(sent)
                        .as("messages that went somewhere without a bound")
                        .isLessThan(2000);
            }

            List<Integer> numbers = new ArrayList<>();
            SessionListener<byte[]> listener =
                    (from, bytes) -> numbers.add(ByteBuffer.wrap(bytes).getInt());
            ben.poll(listener);
            assertThat(numbers).as("what waited in the game's memory").hasSizeLessThanOrEqualTo(17);
            int total = sent;
            Table.pollUntil(ben, listener, () -> numbers.size() == total);
            assertThat(numbers).isEqualTo(IntStream.range(0, total).boxed().toList());
            assertThat(ada.awaitSendRoom(PATIENCE)).isTrue();
        }
    }

    @Test
    void anAnswerBehindAFullMailboxStillReachesAListenerThatWaitsForIt() throws Exception {
        try (Table table = tightTable()) {
            Session<byte[]> ada = table.host(bytes("Ada").receiveQueueBytes(1));
            for (int i = 0; i < 20; i++) {
                ada.broadcastIncludingSelf(noise(100_000));
            }
            List<Object> results = new ArrayList<>();
            SessionListener<byte[]> waiting = (from, message) -> results.add(assertDoesNotThrow(ada.lock()::await));
            Table.pollUntil(ada, waiting, () -> !results.isEmpty());
            assertThat(results).containsExactly(ada);
        }
    }

    @Test
    void closeFirstSendsWhatIsQueued() throws Exception {
        try (Table table = new Table(transport)) {
            Session<byte[]> ada = table.host(bytes("Ada"));
            Session<byte[]> ben = table.join(bytes("Ben"), ada);
            byte[] message = noise(MIB);
            for (int i = 0; i < 12; i++) {
                assertThat(ben.broadcast(message)).isEqualTo(SendResult.ACCEPTED);
            }
            ben.close();
            assertThat(ben.closed().result().orElseThrow().kind()).isEqualTo(Reason.Kind.LEFT);
            assertThat(receive(ada, 12)).allMatch(received -> Arrays.equals(received, message));
        }
    }
}
