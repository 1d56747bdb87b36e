package dev.waystation.router.service.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Each way into a router, from a blocking client that shares no code with the router's layers. */
public enum Route {
    PLAIN,
    PLAIN_BESIDE_TLS,
    PLAIN_BY_PROXY,
    TLS,
    TLS_ON_JDK,
    WS,
    WSS_BY_PROXY;

    public static final TlsIdentity IDENTITY = TlsIdentity.pem(TlsIdentity.newSelfSignedPem());
    /** BoringSSL, which the tests bring, has no Ed448. */
    private static final TlsIdentity FOR_JDK =
            TlsIdentity.files(Path.of("src/test/resources/tls/ed448.crt"), Path.of("src/test/resources/tls/ed448.key"));

    static final List<AddressRange> LOOPBACK = List.of(AddressRange.parse("127.0.0.0/8"), AddressRange.parse("::1"));

    public RouterConfig apply(RouterConfig config) {
        return switch (this) {
            case PLAIN -> config;
            case PLAIN_BESIDE_TLS, TLS -> config.tls(IDENTITY);
            case TLS_ON_JDK -> config.tls(FOR_JDK);
            case PLAIN_BY_PROXY -> config.trustedProxies(LOOPBACK);
            case WS -> config.webSocketPort(0);
            case WSS_BY_PROXY -> config.webSocketPort(0).tls(IDENTITY).trustedProxies(LOOPBACK);
        };
    }

    /** Connects, and says nothing. */
    public Socket dial(Router router) throws IOException {
        return connect(router, router.webSocketPort().orElse(router.port()));
    }

    public FrameStream open(Router router) throws IOException {
        return open(router, "192.0.2.1");
    }

    /** Goes through every handshake. A proxy names this player. */
    public FrameStream open(Router router, String player) throws IOException {
        Socket socket = dial(router);
        if (this == PLAIN_BY_PROXY || this == WSS_BY_PROXY) {
            socket.getOutputStream().write(("PROXY TCP4 " + player + " 192.0.2.9 5000 443\r\n").getBytes(ISO_8859_1));
        }
        Socket top = this == TLS || this == TLS_ON_JDK || this == WSS_BY_PROXY ? encrypt(socket) : socket;
        if (this != WS && this != WSS_BY_PROXY) {
            return FrameStream.of(socket, top);
        }
        RawWebSocket webSocket = new RawWebSocket(top);
        assertThat(webSocket.upgrade("/")).startsWith("HTTP/1.1 101 ");
        return webSocket.asLine(socket);
    }

    public static Socket connect(Router router, int port) throws IOException {
        Socket socket = new Socket();
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(router.localAddress().getAddress(), port));
        return socket;
    }

    /** Accepts any certificate, which a test can then look at. */
    public static SSLSocket encrypt(Socket socket) throws IOException {
        return (SSLSocket) credulous().getSocketFactory().createSocket(socket, "localhost", socket.getPort(), true);
    }

    public static SSLContext credulous() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {new Credulous()}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    private static final class Credulous implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String keyType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String keyType) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
