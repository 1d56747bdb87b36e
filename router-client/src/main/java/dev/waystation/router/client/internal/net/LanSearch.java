package dev.waystation.router.client.internal.net;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.internal.platform.Search;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Probes the broadcast address of each interface from that interface. One probe to 255.255.255.255 would leave by the
 * default route alone, or not at all where there is none. An interrupt ends the search.
 */
final class LanSearch implements Runnable {
    /** Wi-Fi loses broadcasts readily, so each probe is repeated. */
    private static final int ROUNDS = 3;

    private static final int LONGEST_BROADCAST_PREFIX = 30;
    private static final String LOOPBACK_BROADCAST = "127.255.255.255";

    private record Probe(DatagramChannel channel, InetSocketAddress target) {}

    private final Search search;
    private final List<Probe> probes = new ArrayList<>();
    private final List<DatagramChannel> channels = new ArrayList<>();
    private final ByteBuffer datagram = ByteBuffer.allocate(Discovery.BUFFER_BYTES);
    private List<InetAddress> own = List.of();

    LanSearch(Search search) {
        this.search = search;
    }

    @Override
    public void run() {
        try (Selector selector = Selector.open()) {
            search.targets().forEach(target -> open(selector, null, target));
            if (search.broadcast()) {
                own = LocalAddresses.ranked();
                openLocalNetworks(selector);
            }
            for (int round = 0; round < ROUNDS && !isCancelled(); round++) {
                probes.removeIf(probe -> !send(probe));
                listen(selector, search.nanos() / ROUNDS);
            }
        } catch (IOException e) {
            report("cannot search for routers", e);
        } finally {
            channels.forEach(this::close);
            search.listener().onSearchEnded();
        }
    }

    /** The last address of a subnet. The JDK reports 0.0.0.0 for an interface that was set up without naming it. */
    static InetAddress broadcastAddress(InetAddress address, int prefixLength) throws IOException {
        int last = ByteBuffer.wrap(address.getAddress()).getInt() | -1 >>> prefixLength;
        return InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(last).array());
    }

    private void openLocalNetworks(Selector selector) throws IOException {
        // Of the routers that share a port, only one hears a probe to 127.0.0.1. But not every system broadcasts on
        // loopback.
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        open(selector, null, new InetSocketAddress(loopback, search.port()));
        open(selector, loopback, new InetSocketAddress(InetAddress.getByName(LOOPBACK_BROADCAST), search.port()));
        Enumeration<NetworkInterface> all = NetworkInterface.getNetworkInterfaces();
        for (NetworkInterface network : all == null ? List.<NetworkInterface>of() : Collections.list(all)) {
            try {
                if (network.isUp() && !network.isLoopback() && !network.isPointToPoint()) {
                    openSubnets(selector, network);
                }
            } catch (IOException e) {
                report("cannot probe from " + network.getName(), e);
            }
        }
    }

    private void openSubnets(Selector selector, NetworkInterface network) throws IOException {
        for (InterfaceAddress subnet : network.getInterfaceAddresses()) {
            int prefix = subnet.getNetworkPrefixLength();
            if (subnet.getAddress() instanceof Inet4Address own && prefix >= 0 && prefix <= LONGEST_BROADCAST_PREFIX) {
                open(selector, own, new InetSocketAddress(broadcastAddress(own, prefix), search.port()));
            }
        }
    }

    private void open(Selector selector, @Nullable InetAddress source, InetSocketAddress target) {
        try {
            DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET);
            channels.add(channel);
            channel.setOption(StandardSocketOptions.SO_BROADCAST, true);
            channel.bind(source == null ? null : new InetSocketAddress(source, 0));
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            probes.add(new Probe(channel, target));
        } catch (IOException e) {
            report("cannot probe " + target.getHostString(), e);
        }
    }

    private boolean send(Probe probe) {
        try {
            probe.channel().send(ByteBuffer.wrap(Discovery.probe()), probe.target());
            return true;
        } catch (IOException | UnsupportedAddressTypeException e) {
            if (!probe.target().getHostString().equals(LOOPBACK_BROADCAST)) {
                report("cannot probe " + probe.target().getHostString(), e);
            }
            return false;
        }
    }

    private void listen(Selector selector, long nanos) throws IOException {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && !isCancelled(); left = end - System.nanoTime()) {
            selector.selectedKeys().clear();
            selector.select(SocketPlatform.selectMillis(left));
            for (SelectionKey key : selector.selectedKeys()) {
                receive((DatagramChannel) key.channel());
            }
        }
    }

    private void receive(DatagramChannel channel) {
        try {
            Buffers.clear(datagram);
            if (channel.receive(datagram) instanceof InetSocketAddress source) {
                PayloadReader reply = new PayloadReader(datagram.array(), datagram.arrayOffset(), datagram.position());
                onReply(source.getAddress(), Discovery.Reply.read(reply));
            }
        } catch (PayloadException e) {
            // Anyone on the network can send to this port; what is not a reply is not for us.
        } catch (IOException e) {
            report("cannot hear replies", e);
            close(channel);
        }
    }

    /** A router of this machine answers on each adapter, and the quickest may be one that no friend can reach. */
    private void onReply(InetAddress source, Discovery.Reply reply) {
        List<InetAddress> better = source.isLoopbackAddress()
                ? List.of()
                : LocalAddresses.of(new InetSocketAddress(source, reply.port()), own);
        search.listener().onReply(better.isEmpty() ? source : better.get(0), reply);
    }

    private void close(DatagramChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            report("cannot close a socket", e);
        }
    }

    private void report(String what, Exception problem) {
        if (!(problem instanceof ClosedByInterruptException)) {
            search.listener().onProbeFailed(what + ": " + problem.getMessage());
        }
    }

    private static boolean isCancelled() {
        return Thread.currentThread().isInterrupted();
    }
}
