package dev.waystation.router.service.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SocketErrorsTest {
    @AutoClose
    private final ServerSocketChannel server =
            ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

    SocketErrorsTest() throws IOException {}

    @Test
    void aTimeoutIsKnownInAnyLanguageAndAResetIsNone() throws IOException {
        Socket client =
                new Socket(InetAddress.getLoopbackAddress(), server.socket().getLocalPort());
        try (SocketChannel accepted = server.accept()) {
            client.setSoLinger(true, 0);
            client.close();

            assertThat(SocketErrors.isTimeout(catchIOException(() -> accepted.read(ByteBuffer.allocate(1)))))
                    .isFalse();
        }
        assertThat(SocketErrors.isTimeout(new ClosedChannelException())).isFalse();
        assertThat(SocketErrors.isTimeout(new IOException("Die Wartezeit für die Verbindung ist abgelaufen")))
                .isTrue();
    }

    @Test
    void aTakenPortIsToldFromAForbiddenOne() throws IOException {
        try (ServerSocketChannel second = ServerSocketChannel.open()) {
            assertThat(SocketErrors.isPortInUse(catchIOException(() -> second.bind(server.getLocalAddress()))))
                    .isTrue();
        }
        assertThat(SocketErrors.isPortInUse(new BindException("Keine Berechtigung")))
                .isFalse();
    }
}
