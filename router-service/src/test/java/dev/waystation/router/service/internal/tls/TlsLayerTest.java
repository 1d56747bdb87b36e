package dev.waystation.router.service.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.service.internal.channel.HandshakeBudget;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class TlsLayerTest {
    @AutoClose
    private final ServerTls tls =
            new ServerTls(CertificateSource.text(SelfSignedCertificate.newPem()), NOPLogger.NOP_LOGGER);

    TlsLayerTest() throws IOException {}

    private EmbeddedChannel connect(HandshakeBudget budget) {
        EmbeddedChannel channel = new EmbeddedChannel();
        channel.pipeline().addLast(TlsLayer.of(channel, tls, budget));
        return channel;
    }

    private static ByteBuffer clientHello() throws Exception {
        SSLEngine client = SSLContext.getDefault().createSSLEngine();
        client.setUseClientMode(true);
        ByteBuffer hello = ByteBuffer.allocate(client.getSession().getPacketBufferSize());
        client.wrap(ByteBuffer.allocate(0), hello);
        return hello.flip();
    }

    @Test
    void theLoopLeavesAHandshakeToItsThreadAndTakesLittleMoreMeanwhile() throws Exception {
        var busy = tls.handshakes().submit(() -> {
            new CountDownLatch(1).await();
            return true;
        });
        EmbeddedChannel channel = connect(new HandshakeBudget(1 << 20));
        channel.writeInbound(Unpooled.wrappedBuffer(clientHello()));
        assertThat(channel.outboundMessages()).as("an answer").isEmpty();

        channel.writeInbound(Unpooled.wrappedBuffer(new byte[64 * 1024]));
        assertThatThrownBy(() -> channel.writeInbound(Unpooled.wrappedBuffer(new byte[1])))
                .hasMessageContaining("handshake is too long");
        assertThat(busy).isNotDone();
        channel.finishAndReleaseAll();
    }

    @Test
    void thereAreNoMoreSessionsThanTheHeapHasRoomFor() {
        HandshakeBudget forOne = new HandshakeBudget(HandshakeBudget.SESSION_BYTES);
        EmbeddedChannel first = connect(forOne);
        assertThatThrownBy(() -> connect(forOne)).hasMessageContaining("no room for another TLS connection");
        first.finishAndReleaseAll();
        connect(forOne).finishAndReleaseAll();
    }
}
