package dev.waystation.router.service.internal.tls;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.testing.TlsClient;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class TlsHandshakeTest {
    @AutoClose
    private final ServerTls tls =
            new ServerTls(CertificateSource.text(SelfSignedCertificate.newPem()), NOPLogger.NOP_LOGGER);

    private final LayerBuffers buffers = new LayerBuffers(size -> new Slab(ByteBuffer.allocateDirect(size), 0));

    TlsHandshakeTest() throws IOException {}

    private EmbeddedChannel connect(HandshakeBudget budget) {
        return new EmbeddedChannel(new TlsHandshake(tls, buffers, budget));
    }

    private CountDownLatch occupyTheThread() {
        CountDownLatch release = new CountDownLatch(1);
        var unused = tls.handshakes().submit(() -> release.await(60, SECONDS));
        return release;
    }

    private void finishSteps(CountDownLatch release, EmbeddedChannel channel) throws Exception {
        release.countDown();
        tls.handshakes().submit(() -> {}).get();
        channel.runPendingTasks();
    }

    @Test
    void theLoopLeavesAHandshakeToItsThreadAndTakesLittleMoreMeanwhile() throws Exception {
        CountDownLatch release = occupyTheThread();
        EmbeddedChannel channel = connect(new HandshakeBudget(1 << 20));
        channel.writeInbound(Unpooled.wrappedBuffer(new TlsClient().output()));
        assertThat(channel.outboundMessages()).as("an answer").isEmpty();

        channel.writeInbound(Unpooled.wrappedBuffer(new byte[64 * 1024]));
        assertThatThrownBy(() -> channel.writeInbound(Unpooled.wrappedBuffer(new byte[1])))
                .hasMessageContaining("handshake is too long");
        channel.finishAndReleaseAll();
        finishSteps(release, channel);
    }

    @Test
    void thereAreNoMoreSessionsThanTheHeapHasRoomFor() {
        HandshakeBudget forOne = new HandshakeBudget(HandshakeBudget.SESSION_BYTES);
        EmbeddedChannel first = connect(forOne);
        assertThatThrownBy(() -> connect(forOne)).hasMessageContaining("no room for another TLS connection");
        first.finishAndReleaseAll();
        connect(forOne).finishAndReleaseAll();
    }

    @Test
    void aSessionIsFreedOnlyOnceTheThreadIsDoneWithIt() throws Exception {
        HandshakeBudget forOne = new HandshakeBudget(HandshakeBudget.SESSION_BYTES);
        CountDownLatch release = occupyTheThread();
        EmbeddedChannel channel = connect(forOne);
        channel.writeInbound(Unpooled.wrappedBuffer(new TlsClient().output()));
        channel.finishAndReleaseAll();
        assertThat(forOne.hasRoomForSession()).isFalse();

        finishSteps(release, channel);
        assertThat(forOne.hasRoomForSession()).isTrue();
    }
}
