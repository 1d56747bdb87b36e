package dev.waystation.router.service.internal.epoll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.service.TlsIdentity;
import dev.waystation.router.service.internal.RouterLoop;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.handshake.TrustedProxies;
import dev.waystation.router.service.internal.tls.CertificateSource;
import dev.waystation.router.service.internal.tls.ServerTls;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.TlsClient;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

/** What TLS clients may leave with the router, once they are past their handshakes. */
class LayeredTransportTest {
    /** Has room for four sessions, and for two records that lack a byte. */
    private static final int BUDGET_BYTES = 40_000;

    private static final int PAYLOAD_BYTES = 16_000;

    @AutoClose
    private final RouterLoop loop = new RouterLoop(
            true,
            RouterIdentity.of("test", 1),
            Limits.defaults(),
            new SplittableRandom(1),
            new ServerTls(CertificateSource.text(TlsIdentity.newSelfSignedPem()), NOPLogger.NOP_LOGGER),
            NOPLogger.NOP_LOGGER);

    private final InetSocketAddress address;

    LayeredTransportTest() throws IOException {
        ListenerConfig usual = loop.listenerConfig(new TrustedProxies(List.of(), List.of()), true);
        HandshakeBudget budget = new HandshakeBudget(BUDGET_BYTES);
        address = loop.listen(
                InetAddress.getLoopbackAddress(),
                0,
                new ListenerConfig(usual.driver(), budget, usual.buffers(), usual.proxies(), usual.tls(), true, null));
    }

    private final class Client implements AutoCloseable {
        final Socket socket = new Socket(address.getAddress(), address.getPort());
        final TlsClient tls = new TlsClient();

        Client() throws IOException {
            socket.setSoTimeout(60_000);
            socket.setTcpNoDelay(true);
            socket.getOutputStream().write(tls.output());
            while (tls.isShakingHands()) {
                read();
            }
            tls.send(RawClient.hello());
            socket.getOutputStream().write(tls.output());
            awaitAnswer();
        }

        /** Sends a frame but for the last byte of its record, and returns that. */
        byte sendUnfinished() throws IOException {
            tls.send(RawClient.broadcast(new byte[PAYLOAD_BYTES]));
            byte[] record = tls.output();
            socket.getOutputStream().write(record, 0, record.length - 1);
            return record[record.length - 1];
        }

        void awaitAnswer() throws IOException {
            while (read() == 0) {
                // A record gives its payload with its last byte.
            }
        }

        @CanIgnoreReturnValue
        private int read() throws IOException {
            byte next = new DataInputStream(socket.getInputStream()).readByte();
            return tls.receive(ByteBuffer.wrap(new byte[] {next})).length;
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    private void awaitCount(Counter counter, long count) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(() -> assertThat(loop.counters()).containsEntry(counter, count));
    }

    @Test
    void atTheBoundOnUnfinishedRecordsTheLongestSilentIsClosedAndTheOthersGoOn() throws IOException {
        try (Client first = new Client();
                Client second = new Client();
                Client third = new Client()) {
            var unused = first.sendUnfinished();
            new Client().close(); // Its round trips give the router time to read that.
            awaitCount(Counter.CONNECTIONS, 3);
            byte ofSecond = second.sendUnfinished();
            byte ofThird = third.sendUnfinished();

            assertThat(first.socket.getInputStream().read()).isEqualTo(-1);
            awaitCount(Counter.CLOSED_LOST, 1);
            second.socket.getOutputStream().write(ofSecond);
            third.socket.getOutputStream().write(ofThird);
            second.awaitAnswer(); // That it is in no session.
            third.awaitAnswer();
            awaitCount(Counter.CONNECTIONS, 2);
        }
    }

    @Test
    void aChangedBitLosesTheConnectionAndGivesItsSessionBack() throws IOException {
        for (int i = 1; i <= 2 * BUDGET_BYTES / HandshakeBudget.SESSION_BYTES; i++) {
            try (Client client = new Client()) {
                client.socket.getOutputStream().write(client.sendUnfinished() ^ 1);
                assertThatThrownBy(client::awaitAnswer).hasMessageContaining("bad_record_mac");
                awaitCount(Counter.CLOSED_LOST, i);
                awaitCount(Counter.CONNECTIONS, 0);
            }
        }
    }
}
