package dev.waystation.router.portmap.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Old and wrong devices, played on loopback. The integration tests have a real one. */
class UpnpTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Port TCP = new Port(Port.Protocol.TCP, 47800);

    private final Map<String, String> descriptions = new ConcurrentHashMap<>();
    private final Queue<String> faults = new ConcurrentLinkedQueue<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer device;
    private String base;

    @BeforeEach
    void startDevice() throws IOException {
        device = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        device.createContext("/", this::answer);
        device.start();
        base = "http://127.0.0.1:" + device.getAddress().getPort();
        descriptions.put("/good", description("<URLBase>" + base + "</URLBase>", "control"));
    }

    @AfterEach
    void stopDevice() {
        device.stop(0);
    }

    @Test
    void anOldGatewayGetsAPermanentLeaseOnAPortThatIsFree() throws IOException {
        Gateway gateway = find(base + "/good").get(0);
        faults.addAll(List.of("725", "718"));

        assertThat(gateway.map(TCP, 47800).externalPort()).isEqualTo(47810);
        assertThat(requests.get(1)).contains("<NewLeaseDuration>600<");
        assertThat(requests.get(3))
                .startsWith("/control ")
                .contains(
                        "WANPPPConnection:1",
                        "<NewExternalPort>47810<",
                        "<NewInternalPort>47800<",
                        "<NewLeaseDuration>0<");
    }

    @Test
    void aFaultIsAnErrorThatRepeatsNoTextOfTheDevice() throws IOException {
        Gateway gateway = find(base + "/good").get(0);

        faults.addAll(List.of("606", "click here"));
        assertThatIOException().isThrownBy(() -> gateway.map(TCP, 47800)).withMessage("its settings forbid that");
        assertThatIOException().isThrownBy(() -> gateway.map(TCP, 47800)).withMessage("it answered with an error");
        faults.addAll(Stream.generate(() -> "718").limit(100).toList());
        assertThatIOException().isThrownBy(() -> gateway.map(TCP, 47800)).withMessageContaining("is taken");
        assertThat(faults).hasSize(92);
    }

    /** The name localhost stands for another host here: the device answered from an address, and has to name that. */
    @Test
    void aDeviceThatPointsElsewhereOrTalksNonsenseIsPassedOver() throws IOException {
        String elsewhere = base.replace("127.0.0.1", "localhost") + "/elsewhere";
        descriptions.put("/foreign-control", description("", elsewhere));
        descriptions.put("/entity", "<!DOCTYPE root SYSTEM \"" + elsewhere + "\">" + description("", "/wrong"));
        descriptions.put("/huge", description(" ".repeat(XmlOverHttp.MAX_BYTES), "/wrong"));
        descriptions.put("/deep", description("<a>".repeat(60) + "</a>".repeat(60), "/wrong"));

        List<Gateway> found = find(
                elsewhere,
                "http://[",
                base + "/redirect",
                base + "/foreign-control",
                base + "/entity",
                base + "/huge",
                base + "/deep",
                base + "/good");

        found.get(0).unmap(TCP, 47800);
        assertThat(requests).noneMatch(request -> request.startsWith("/elsewhere"));
        assertThat(requests.get(requests.size() - 1)).startsWith("/control ");
    }

    private static List<Gateway> find(String... locations) throws IOException {
        List<byte[]> answers = Stream.of(locations)
                .map(location -> ("HTTP/1.1 200 OK\r\nLocation: " + location + "\r\n\r\n").getBytes(UTF_8))
                .toList();
        try (FakeUdpServer ssdp = new FakeUdpServer(List.of(answers))) {
            return UpnpSearch.find(LOOPBACK, ssdp.address());
        }
    }

    private static String description(String more, String controlUrl) {
        return "<root>" + more
                + "<service><serviceType>urn:schemas-upnp-org:service:Layer3Forwarding:1</serviceType></service>"
                + "<service><serviceType>urn:schemas-upnp-org:service:WANPPPConnection:1</serviceType><controlURL>"
                + controlUrl + "</controlURL></service></root>";
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            requests.add(path + " " + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String fault = faults.poll();
            String body = descriptions.getOrDefault(
                    path, fault == null ? "<ok/>" : "<a><errorCode>" + fault + "</errorCode></a>");
            exchange.getResponseHeaders().set("Location", base + "/elsewhere");
            exchange.sendResponseHeaders(path.equals("/redirect") ? 302 : fault == null ? 200 : 500, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
