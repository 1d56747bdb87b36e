package dev.waystation.router.service.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.testing.TlsClient;
import io.netty.handler.ssl.OpenSsl;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both engines must behave alike. The kind of key chooses one. */
@ParameterizedClass
@CsvSource({"ec-pkcs8, true", "ed448, false"})
class TlsLayerTest {
    private static final Path SAMPLES = Path.of("src/test/resources/tls");

    @Parameter(0)
    String sample = "";

    @Parameter(1)
    boolean boringSsl;

    private final LayerBuffers buffers = new LayerBuffers(size -> new Slab(ByteBuffer.allocateDirect(size), 0));
    private final TlsClient client = new TlsClient();
    private TlsLayer layer;

    TlsLayerTest() throws SSLException {}

    @BeforeEach
    void shakeHands() throws IOException {
        assumeTrue(!boringSsl || OpenSsl.isAvailable(), "BoringSSL is not built for this machine");
        ServerCertificate certificate = ServerCertificate.of(
                CertificateSource.files(SAMPLES.resolve(sample + ".crt"), SAMPLES.resolve(sample + ".key"))
                        .read());
        assertThat(certificate.usesBoringSsl()).isEqualTo(boringSsl);
        layer = new TlsLayer(certificate.newEngine(), buffers, new HandshakeBudget(1 << 20));
        assertThat(List.of(step(), step())).containsExactly(false, true);
    }

    private boolean step() throws SSLException {
        boolean done = layer.handshake(ByteBuffer.wrap(client.output()), buffers.record, buffers.encrypted.clear());
        client.receive(buffers.encrypted.flip());
        return done;
    }

    @AfterEach
    void close() {
        if (layer != null) {
            layer.close();
        }
    }

    private static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    private ByteBuffer toRouter() throws SSLException {
        return layer.decode(ByteBuffer.wrap(client.output()));
    }

    private byte[] toClient(byte[] payload) throws SSLException {
        return client.receive(layer.encode(buffers.payload.clear().put(payload).flip()));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 16_400, LayerBuffers.BATCH_BYTES})
    void recordsMayBeCutAnywhere(int readSize) throws SSLException {
        byte[] payload = noise(readSize * 3);
        client.send(payload);
        byte[] wire = client.output();
        ByteBuffer arrived = ByteBuffer.allocate(payload.length);
        for (int at = 0; at < wire.length; at += readSize) {
            arrived.put(layer.decode(ByteBuffer.wrap(wire, at, Math.min(readSize, wire.length - at))));
            assertThat(layer.heldBytes() > 0).isEqualTo(at + readSize < wire.length);
        }
        assertThat(arrived.flip()).isEqualTo(ByteBuffer.wrap(payload));
    }

    @Test
    void theOutputGoesOnAfterTheClientsCloseNotify() throws SSLException {
        client.send(noise(5));
        client.engine.closeOutbound();
        assertThat(toRouter()).isEqualTo(ByteBuffer.wrap(noise(5)));
        assertThat(layer.hasInputEnded()).isTrue();
        assertThat(layer.failure()).isNull();

        assertThat(toClient(noise(LayerBuffers.BATCH_BYTES))).isEqualTo(noise(LayerBuffers.BATCH_BYTES));
        assertThat(client.engine.isInboundDone()).isFalse();
        client.receive(layer.endOutput());
        assertThat(client.engine.isInboundDone()).isTrue();
    }

    @Test
    void theInputGoesOnAfterTheRoutersCloseNotify() throws SSLException {
        client.receive(layer.endOutput());
        client.send(noise(5));
        assertThat(toRouter()).isEqualTo(ByteBuffer.wrap(noise(5)));
        assertThat(toClient(noise(5))).isEmpty();
    }

    @Test
    void aChangedBitEndsBothDirectionsAfterWhatCameBefore() throws SSLException {
        client.send(noise(5));
        client.send(noise(6));
        byte[] wire = client.output();
        wire[wire.length - 1] ^= 1;
        assertThat(layer.decode(ByteBuffer.wrap(wire))).isEqualTo(ByteBuffer.wrap(noise(5)));
        assertThat(layer.failure()).isInstanceOf(SSLException.class);
        assertThat(toClient(noise(5))).isEmpty();
        assertThatThrownBy(() -> client.receive(layer.endOutput())).hasMessageContaining("bad_record_mac");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1703034801", "4745542000"})
    void aHeaderThatNoRecordHasFailsAtOnce(String header) {
        layer.decode(ByteBuffer.wrap(HexFormat.of().parseHex(header)));
        assertThat(layer.failure()).hasMessage("a record is damaged");
        assertThat(layer.heldBytes()).isZero();
    }

    @Test
    void keysMayBeUpdatedAgainAndAgain() throws SSLException {
        for (int i = 1; i < 50; i++) {
            client.updateKey();
            client.send(noise(i));
            assertThat(toRouter()).isEqualTo(ByteBuffer.wrap(noise(i)));
            assertThat(toClient(noise(i))).isEqualTo(noise(i));
        }
    }

    @Test
    void keyUpdatesWhoseAnswersAreNotTakenHaveABound() throws SSLException {
        for (int i = 0; i < 50; i++) {
            client.updateKey();
        }
        toRouter();
        assertThat(layer.failure()).isInstanceOf(SSLException.class);
    }

    @Test
    void aClosedLayerLeavesItsEngineAlone() throws SSLException {
        layer.close();
        client.send(noise(5));
        assertThat(toRouter().remaining()).isZero();
        assertThat(toClient(noise(5))).isEmpty();
        assertThat(layer.endOutput().remaining()).isZero();
    }
}
