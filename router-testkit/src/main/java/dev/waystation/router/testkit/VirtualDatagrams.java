package dev.waystation.router.testkit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.Protocol;
import dev.waystation.router.client.internal.platform.DatagramPort;
import dev.waystation.router.core.internal.port.DatagramTransport;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.function.Consumer;

/** A client's UDP socket, and its packets in both directions. */
final class VirtualDatagrams implements DatagramPort {
    /** Where a test router takes packets. */
    static final int ROUTER_PORT = Protocol.DEFAULT_PORT + 1;

    /** A narrow line drops a packet that would wait longer than this. */
    private static final long MAX_QUEUE_NANOS = MILLISECONDS.toNanos(100);

    private final Machine machine;
    private final Machine target;
    private final Receiver receiver;
    private final VirtualClock clock;
    private final Route up;
    private final Runnable crash = this::close;
    private final DatagramTransport.Socket routerSocket = this::sendBack;
    private int port;
    private int mapping;
    private boolean closed;

    VirtualDatagrams(Machine machine, Machine target, Receiver receiver) {
        this.machine = machine;
        this.target = target;
        this.receiver = receiver;
        this.clock = machine.world.clock;
        this.up = Route.between(machine, target, machine.world.random.split());
        this.port = machine.nextEphemeralPort();
        this.mapping = machine.line.udpMapping;
        machine.onCrash.add(crash);
    }

    @Override
    public void send(byte[] packet, int size) {
        InetSocketAddress source = address();
        carry(up, packet, size, arrived -> {
            TestRouter router = target.listenerOn(Protocol.DEFAULT_PORT);
            if (router != null) {
                router.receive(routerSocket, source, arrived);
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        machine.onCrash.remove(crash);
    }

    private void sendBack(InetSocketAddress recipient, byte[] packet, int size) {
        carry(up.reversed(), packet, size, arrived -> {
            if (!closed && recipient.equals(address())) {
                receiver.onPacket(arrived, arrived.length);
            }
        });
    }

    private InetSocketAddress address() {
        if (mapping != machine.line.udpMapping) {
            mapping = machine.line.udpMapping;
            port = machine.nextEphemeralPort();
        }
        return new InetSocketAddress(machine.address(), port);
    }

    private void carry(Route route, byte[] packet, int size, Consumer<byte[]> destination) {
        byte[] copy = Arrays.copyOf(packet, size);
        machine.world.packetTap.accept(copy);
        long now = clock.now();
        if (route.from().blocksUdpOut
                || route.to().blocksUdpIn
                || route.silentUntil() > now
                || route.busyUntil() - now > MAX_QUEUE_NANOS) {
            return;
        }
        Runnable land = () -> {
            if (route.silentUntil() <= clock.now()) {
                destination.accept(copy);
            }
        };
        long left = route.transmit(now, size);
        for (int copies = route.loses() ? 0 : route.duplicates() ? 2 : 1; copies > 0; copies--) {
            clock.alarm(land).ringBy(left + route.nextDelayNanos() + route.reorderingNanos());
        }
    }
}
