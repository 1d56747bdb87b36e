package dev.waystation.router.service.internal.tls;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.testing.TlsClient;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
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

    /** The handshake thread does nothing else until the result is completed. */
    private CompletableFuture<Boolean> occupyTheThread() {
        CompletableFuture<Boolean> occupied = new CompletableFuture<>();
        CompletableFuture<Boolean> release = new CompletableFuture<Boolean>().orTimeout(60, SECONDS);
        assertThat(tls.offerStep(
                        () -> {
                            occupied.complete(true);
                            release.join();
                        },
                        false))
                .isTrue();
        occupied.join();
        return release;
    }

    /** An embedded channel's loop is not made for two threads, so they take turns. */
    private void finishSteps(CompletableFuture<Boolean> release, EmbeddedChannel channel) {
        release.complete(true);
        occupyTheThread().complete(true);
        channel.runPendingTasks();
    }

    @Test
    void aHandshakeThatHasBeenAnsweredGoesBeforeTheNewcomers() throws Exception {
        EmbeddedChannel begun = connect(new HandshakeBudget(1 << 20));
        TlsClient client = new TlsClient();
        CompletableFuture<Boolean> release = occupyTheThread();
        begun.writeInbound(Unpooled.wrappedBuffer(client.output()));
        finishSteps(release, begun);
        client.receive(begun.<ByteBuf>readOutbound().nioBuffer());

        release = occupyTheThread();
        CompletableFuture<Boolean> doneBeforeNewcomer = new CompletableFuture<>();
        assertThat(tls.offerStep(() -> doneBeforeNewcomer.complete(begun.hasPendingTasks()), false))
                .isTrue();
        begun.writeInbound(Unpooled.wrappedBuffer(client.output()));
        finishSteps(release, begun);

        assertThat(doneBeforeNewcomer).isCompletedWithValue(true);
        assertThat(begun.pipeline().get(TlsHandshake.class)).isNull();
        begun.finishAndReleaseAll();
    }

    @Test
    void theLoopLeavesAHandshakeToItsThreadAndTakesLittleMoreMeanwhile() throws Exception {
        CompletableFuture<Boolean> release = occupyTheThread();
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
        CompletableFuture<Boolean> release = occupyTheThread();
        EmbeddedChannel channel = connect(forOne);
        channel.writeInbound(Unpooled.wrappedBuffer(new TlsClient().output()));
        channel.finishAndReleaseAll();
        assertThat(forOne.hasRoomForSession()).isFalse();

        finishSteps(release, channel);
        assertThat(forOne.hasRoomForSession()).isTrue();
    }
}
