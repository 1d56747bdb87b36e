package dev.waystation.benchmarks.lane;

import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.SocketAddress;

/** A router with default settings, and beside it the least that could forward a position: bare UDP to whoever has asked. */
public final class Server {
    static final int BARE_PORT = 47_900;

    private Server() {}

    public static void main(String[] args) throws IOException {
        try (Router router = Router.onLan().discovery(false).start();
                DatagramSocket bare = new DatagramSocket(BARE_PORT)) {
            System.out.println("listening on " + router.port());
            SocketAddress recipient = null;
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[128], 128);
                bare.receive(packet);
                if (packet.getLength() == 1) {
                    recipient = packet.getSocketAddress();
                } else if (recipient != null) {
                    packet.setSocketAddress(recipient);
                    bare.send(packet);
                }
            }
        }
    }
}
