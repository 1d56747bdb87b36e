package dev.waystation.router.core.internal.port;

import java.net.InetAddress;
import java.net.InetSocketAddress;

/** The router's UDP port, as the core sees it. No method blocks or calls back into the core. */
public interface DatagramTransport {
    /** One socket on that port. An answer goes through the one that its packet came in on. */
    interface Socket {
        /** A packet that cannot be sent is lost, like any other. */
        void send(InetSocketAddress recipient, byte[] packet, int size);
    }

    /** The host that clients are to send to, or empty for the one that they dialled. */
    String publicHost();

    int publicPort();

    /** A client says that it will send to this address, so answers must leave from there. It may be lying. */
    default void expectPacketsAt(InetAddress dialled) {}
}
