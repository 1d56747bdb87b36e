package dev.waystation.router.portmap.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.Optional;
import org.w3c.dom.Element;

/** The WANIPConnection or WANPPPConnection service of a UPnP Internet Gateway Device, version 1 or 2. */
final class UpnpGateway implements Gateway {
    private static final int MAX_TRIES = 8;

    /** From one external port to the next that is tried. A router may need the ports beside its own. */
    private static final int PORT_STEP = 10;

    private static final int NOT_AUTHORIZED = 606;
    private static final int PORT_TAKEN = 718;
    private static final int ONLY_PERMANENT_LEASES = 725;

    private static final class Fault extends IOException {
        final int code;

        Fault(int code) {
            super(
                    switch (code) {
                        case NOT_AUTHORIZED -> "its settings forbid that";
                        case PORT_TAKEN -> "each port that was tried is taken or forbidden";
                        default -> "it answered with error " + code;
                    });
            this.code = code;
        }
    }

    private final InetAddress local;
    private final URI control;
    private final String service;
    private long leaseSeconds = LIFETIME.toSeconds();

    UpnpGateway(InetAddress local, URI control, String service) {
        this.local = local;
        this.control = control;
        this.service = service;
    }

    @Override
    public Optional<InetAddress> externalAddress() throws IOException {
        return Ipv4.parse(XmlOverHttp.textOf(call("GetExternalIPAddress", ""), "NewExternalIPAddress"));
    }

    @Override
    public Lease map(Port port, int externalPort) throws IOException {
        int wanted = externalPort;
        for (int tries = 1; ; tries++) {
            try {
                call(
                        "AddPortMapping",
                        key(port, wanted)
                                + tag("NewInternalPort", port.number())
                                + tag("NewInternalClient", local.getHostAddress())
                                + tag("NewEnabled", 1)
                                + tag("NewPortMappingDescription", "Waystation")
                                + tag("NewLeaseDuration", leaseSeconds));
                return new Lease(wanted, LIFETIME);
            } catch (Fault fault) {
                if (fault.code == ONLY_PERMANENT_LEASES && leaseSeconds != 0) {
                    leaseSeconds = 0;
                } else if (fault.code == PORT_TAKEN && tries < MAX_TRIES && wanted + PORT_STEP <= 0xFFFF) {
                    wanted += PORT_STEP;
                } else {
                    throw fault;
                }
            }
        }
    }

    @Override
    public void unmap(Port port, int externalPort) throws IOException {
        call("DeletePortMapping", key(port, externalPort));
    }

    private Element call(String action, String arguments) throws IOException {
        Element answer = XmlOverHttp.soap(
                control,
                service + "#" + action,
                "<u:" + action + " xmlns:u=\"" + service + "\">" + arguments + "</u:" + action + ">");
        String error = XmlOverHttp.textOf(answer, "errorCode");
        if (!error.isEmpty()) {
            throw error.matches("[0-9]{1,4}")
                    ? new Fault(Integer.parseInt(error))
                    : new IOException("it answered with an error");
        }
        return answer;
    }

    private static String key(Port port, int externalPort) {
        return tag("NewRemoteHost", "") + tag("NewExternalPort", externalPort) + tag("NewProtocol", port.protocol());
    }

    private static String tag(String name, Object value) {
        return "<" + name + ">" + value + "</" + name + ">";
    }

    @Override
    public String toString() {
        return "the gateway " + control.getHost() + " (UPnP)";
    }
}
