package dev.waystation.it.proxies;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Payloads;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Tools;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each file is run as it is shipped, with the router that its first lines name. Only ports, names and paths are changed. */
@Tag("ci")
@Timeout(180)
@EnabledOnOs(value = OS.LINUX, disabledReason = "players come from several loopback addresses")
class ProxiesTest {
    private static final Path SAMPLES = Project.ROOT.resolve("router-service/src/test/resources/tls");
    private static final Path CERTIFICATE = SAMPLES.resolve("ec-sec1.crt");
    private static final Path KEY = SAMPLES.resolve("ec-sec1.key");
    private static final String PLAYER = "127.0.0.5";
    private static final String BANNED = "127.0.0.66";

    private final int httpsPort = Ports.free();
    private final int gamePort = Ports.free();
    private final String site = "wss://localhost:" + httpsPort + "/waystation/any/path";
    private final Log log = new Log();
    private Program router;
    private Process proxy;

    @TempDir
    Path folder;

    ProxiesTest() throws IOException {}

    @AfterEach
    void endProcesses() {
        if (proxy != null) {
            proxy.destroy();
            proxy.onExit().join();
        }
        if (router != null) {
            router.discard();
        }
    }

    @Test
    void nginx() throws Exception {
        String nginx = Tools.require("nginx", "nginx-light");
        Path server = install(
                "nginx.conf",
                Map.of(
                        "listen 443",
                        "listen 127.0.0.1:" + httpsPort,
                        "listen [::]:443 ssl;",
                        "",
                        "/etc/letsencrypt/live/play.example/fullchain.pem",
                        CERTIFICATE.toString(),
                        "/etc/letsencrypt/live/play.example/privkey.pem",
                        KEY.toString()));
        Path main = Files.writeString(folder.resolve("main.conf"), """
                daemon off; master_process off; pid nginx.pid; events {}
                http {
                    access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
                    uwsgi_temp_path .; scgi_temp_path .;
                    include\s""" + server + "; }");
        startProxy(nginx, "-e", "stderr", "-p", folder.toString(), "-c", main.toString());

        play(site, site);
        assertThatTheSiteTellsPagesAndPlayersApart();
    }

    @Test
    void haproxy() throws Exception {
        String haproxy = Tools.require("haproxy", "haproxy");
        Path both =
                Files.writeString(folder.resolve("both.pem"), Files.readString(CERTIFICATE) + Files.readString(KEY));
        Path config = install(
                "haproxy.cfg",
                Map.of(
                        "bind :443", "bind 127.0.0.1:" + httpsPort,
                        "bind :47800", "bind 127.0.0.1:" + gamePort,
                        "/etc/haproxy/play.example.pem", both.toString()));
        startProxy(haproxy, "-db", "-n", "100", "-f", config.toString());

        play(site, "127.0.0.1:" + gamePort);
        assertThatTheSiteTellsPagesAndPlayersApart();
        try (Socket banned = dial(gamePort, BANNED)) {
            assertThat(readUntil(banned, "address")).contains("does not serve your address");
        }
    }

    /** Copies the file with these changes, and starts the router that it asks for. */
    private Path install(String name, Map<String, String> changes) throws Exception {
        String text = Files.readString(Project.ROOT.resolve("deploy").resolve(name))
                .replace("47810", "ROUTER_PORT")
                .replace("47880", Integer.toString(Ports.free()))
                .replace("ROUTER_PORT", Integer.toString(Ports.free()));
        for (var change : changes.entrySet()) {
            assertThat(text).contains(change.getKey());
            text = text.replace(change.getKey(), change.getValue());
        }
        String command = text.replaceFirst("(?s).*#   waystation (serve [^\n]*).*", "$1") + " --deny " + BANNED;
        command += command.contains("--port") ? "" : " --port 0";
        router = new Program(
                        "router",
                        log,
                        List.of(),
                        Waystation.class,
                        Stream.of(command.split(" ")).toArray())
                .start();
        log.awaitLine(0, "router: WebSockets are on");
        return Files.writeString(folder.resolve(name), text);
    }

    private void startProxy(String... command) throws IOException {
        Path output = folder.resolve("proxy.log");
        proxy = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        Patience.await("the proxy's port").ignoreExceptions().until(() -> {
            if (proxy.isAlive()) {
                dial(httpsPort, PLAYER).close();
            }
            return true;
        });
        assertThat(proxy.isAlive()).as(Files.readString(output)).isTrue();
    }

    private static void play(String hostAddress, String guestAddress) throws Exception {
        Multiplayer<String> game = Multiplayer.game("test/1")
                .messages(Codec.text())
                .network(Network.trusting(CERTIFICATE))
                .timeout(Patience.DEADLINE)
                .closeTimeout(Patience.DEADLINE)
                .build();
        try (Session<String> ada = game.host(RouterAddress.parse(hostAddress), SessionOptions.named("Den"))) {
            ada.joined().await();
            String code = ada.invite().orElseThrow().code();
            try (Session<String> ben = game.join(Invite.parse(code, RouterAddress.parse(guestAddress)))) {
                ben.joined().await();
                String map = HexFormat.of().formatHex(Payloads.noise(1, 300_000));
                ada.broadcast(map);
                assertThat(receive(ben).equals(map)).isTrue();
                ben.broadcast("goodbye");
                ben.leave();
                assertThat(receive(ada)).isEqualTo("goodbye");
                assertThat(ben.closed().await().kind()).isEqualTo(Reason.Kind.LEFT);
            }
        }
    }

    private static String receive(Session<String> session) throws InterruptedException {
        List<String> messages = new ArrayList<>();
        while (messages.isEmpty()) {
            assertThat(session.awaitEvent(Patience.DEADLINE)).isTrue();
            session.poll((from, message) -> messages.add(message), 1);
        }
        return messages.get(0);
    }

    private void assertThatTheSiteTellsPagesAndPlayersApart() throws Exception {
        assertThat(upgrade(PLAYER, "Origin: https://localhost:" + httpsPort, "\r\n"))
                .contains(" 101 ");
        assertThat(upgrade(PLAYER, "Origin: https://other.example", "\r\n")).contains(" 403 ");
        assertThat(upgrade(BANNED, "X-Forwarded-For: " + PLAYER, "address")).contains("does not serve your address");
    }

    /** Opens a WebSocket as a browser would, and returns what comes up to the given text. */
    private String upgrade(String source, String header, String end) throws IOException, GeneralSecurityException {
        try (Socket socket = trustingTheSample()
                .getSocketFactory()
                .createSocket(dial(httpsPort, source), "localhost", httpsPort, true)) {
            String request = String.join(
                    "\r\n",
                    "GET /waystation HTTP/1.1",
                    "Host: localhost:" + httpsPort,
                    "Upgrade: websocket",
                    "Connection: Upgrade",
                    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
                    "Sec-WebSocket-Version: 13",
                    header,
                    "\r\n");
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return readUntil(socket, end);
        }
    }

    private static String readUntil(Socket socket, String end) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next; text.indexOf(end) < 0 && (next = socket.getInputStream().read()) >= 0; ) {
            text.append((char) next);
        }
        return text.toString();
    }

    private static Socket dial(int port, String source) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port, InetAddress.getAllByName(source)[0], 0);
        socket.setSoTimeout((int) Patience.DEADLINE.toMillis());
        return socket;
    }

    private static SSLContext trustingTheSample() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(CERTIFICATE)) {
            store.setCertificateEntry(
                    "sample", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
