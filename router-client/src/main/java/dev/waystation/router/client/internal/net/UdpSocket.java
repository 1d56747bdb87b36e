package dev.waystation.router.client.internal.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.router.client.internal.platform.DatagramPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.UnresolvedAddressException;
import java.nio.channels.UnsupportedAddressTypeException;
import org.jspecify.annotations.Nullable;

/** A connected UDP socket, and the thread that opens and reads it. */
final class UdpSocket implements DatagramPort, Runnable {
    private final InetSocketAddress router;
    private final Receiver receiver;

    private volatile boolean closed;
    private volatile @Nullable DatagramChannel connected;

    @GuardedBy("this")
    private @Nullable Selector wakeable;

    UdpSocket(InetSocketAddress router, Receiver receiver) {
        this.router = router;
        this.receiver = receiver;
    }

    @Override
    public void send(byte[] packet, int size) {
        DatagramChannel channel = connected;
        try {
            if (channel != null) {
                channel.write(ByteBuffer.wrap(packet, 0, size));
            }
        } catch (IOException lost) {
            // No route, or a firewall: the echoes stop, and the lane goes back to the link.
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (wakeable != null) {
            wakeable.wakeup();
        }
    }

    private synchronized void wakeThrough(@Nullable Selector selector) {
        wakeable = selector;
    }

    @Override
    public void run() {
        try (Selector selector = Selector.open();
                DatagramChannel channel = DatagramChannel.open()) {
            channel.connect(
                    router.isUnresolved() ? new InetSocketAddress(router.getHostString(), router.getPort()) : router);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            connected = channel;
            wakeThrough(selector);
            try {
                receive(selector, channel);
            } finally {
                wakeThrough(null);
            }
        } catch (IOException | UnresolvedAddressException | UnsupportedAddressTypeException noUdp) {
            // The lane stays on the link, which is what LinkQuality then shows.
        }
    }

    private void receive(Selector selector, DatagramChannel channel) throws IOException {
        // One byte more than a packet, so that an oversized one is not taken for its own start.
        ByteBuffer buffer = ByteBuffer.allocate(PacketCipher.MAX_PACKET_BYTES + 1);
        while (!closed) {
            selector.select();
            selector.selectedKeys().clear();
            while (!closed && read(channel, buffer)) {
                receiver.onPacket(buffer.array(), buffer.position());
            }
        }
    }

    private static boolean read(DatagramChannel channel, ByteBuffer buffer) throws IOException {
        Buffers.clear(buffer);
        try {
            return channel.read(buffer) > 0;
        } catch (SocketException unreachable) {
            return false; // An ICMP error for an earlier packet. The path may come back.
        }
    }
}
