package dev.waystation.router.portmap.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Finds a UPnP gateway: a multicast search (SSDP), and then the description of whoever answers. */
public final class UpnpSearch {
    private static final Logger LOG = LoggerFactory.getLogger(UpnpSearch.class);
    private static final InetSocketAddress SSDP = new InetSocketAddress("239.255.255.250", 1900);

    /** A device may wait for the MX seconds of the search before it answers. */
    private static final Duration PATIENCE = Duration.ofMillis(1500);

    private static final int MAX_DEVICES = 8;
    private static final int MAX_SERVICES = 4;
    private static final int ANSWER_BYTES = 2048;
    private static final Pattern LOCATION = Pattern.compile("(?im)^location: *(\\S+)");
    private static final Pattern SERVICE = Pattern.compile("urn:schemas-upnp-org:service:WAN(IP|PPP)Connection:[0-9]");

    private UpnpSearch() {}

    public static List<Gateway> find(InetAddress local) {
        return find(local, SSDP);
    }

    static List<Gateway> find(InetAddress local, InetSocketAddress group) {
        try (DatagramSocket socket = new DatagramSocket(0, local)) {
            socket.setOption(StandardSocketOptions.IP_MULTICAST_IF, Ipv4.adapterOf(local));
            for (int version :
                    new int[] {1, 2, 1}) { // Wi-Fi loses multicasts readily, and version 2 answers for 1 too.
                byte[] search =
                        ("M-SEARCH * HTTP/1.1\r\nHOST: 239.255.255.250:1900\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\n"
                                        + "ST: urn:schemas-upnp-org:device:InternetGatewayDevice:" + version
                                        + "\r\n\r\n")
                                .getBytes(ISO_8859_1);
                socket.send(new DatagramPacket(search, search.length, group));
            }
            return firstGatewayToAnswer(socket, local);
        } catch (SocketTimeoutException e) {
            return List.of();
        } catch (IOException e) {
            LOG.debug("cannot search for a UPnP gateway", e);
            return List.of();
        }
    }

    /** Some printers and televisions answer every search. The time spent on them is not taken from the gateway's. */
    private static List<Gateway> firstGatewayToAnswer(DatagramSocket socket, InetAddress local) throws IOException {
        Set<String> asked = new HashSet<>();
        for (long leftNanos = PATIENCE.toNanos(); leftNanos > 0 && asked.size() < MAX_DEVICES; ) {
            DatagramPacket answer = new DatagramPacket(new byte[ANSWER_BYTES], ANSWER_BYTES);
            long start = System.nanoTime();
            socket.setSoTimeout((int) NANOSECONDS.toMillis(leftNanos) + 1);
            socket.receive(answer);
            leftNanos -= System.nanoTime() - start;
            Matcher location = LOCATION.matcher(new String(answer.getData(), 0, answer.getLength(), ISO_8859_1));
            if (location.find() && asked.add(location.group(1))) {
                try {
                    List<Gateway> services = describedAt(location.group(1), answer.getAddress(), local);
                    if (!services.isEmpty()) {
                        return services;
                    }
                } catch (IOException | IllegalArgumentException e) {
                    LOG.debug(
                            "passing over the UPnP device at {}",
                            answer.getAddress().getHostAddress(),
                            e);
                }
            }
        }
        return List.of();
    }

    /** A box may have a service for each kind of line, of which one is connected. */
    private static List<Gateway> describedAt(String location, InetAddress device, InetAddress local)
            throws IOException {
        URI base = on(device, URI.create(location));
        Element description = XmlOverHttp.get(base);
        String statedBase = XmlOverHttp.textOf(description, "URLBase");
        base = statedBase.isEmpty() ? base : URI.create(statedBase);
        base = "".equals(base.getPath()) ? base.resolve("/") : base; // Java 17 would join a relative path to the port.

        List<Gateway> gateways = new ArrayList<>();
        NodeList services = description.getElementsByTagName("service");
        for (int i = 0; i < services.getLength() && gateways.size() < MAX_SERVICES; i++) {
            Element service = (Element) services.item(i);
            String type = XmlOverHttp.textOf(service, "serviceType");
            if (SERVICE.matcher(type).matches()) {
                URI control = on(device, base.resolve(XmlOverHttp.textOf(service, "controlURL")));
                gateways.add(new UpnpGateway(local, control, type));
            }
        }
        return gateways;
    }

    /** A device must not be able to aim this machine's requests at another host. */
    private static URI on(InetAddress device, URI uri) throws IOException {
        if (!"http".equals(uri.getScheme())
                || !device.getHostAddress().equals(uri.getHost())
                || uri.getPort() > 0xFFFF) {
            throw new IOException("it names a URL that is not its own");
        }
        return uri;
    }
}
