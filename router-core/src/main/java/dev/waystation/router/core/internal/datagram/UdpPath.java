package dev.waystation.router.core.internal.datagram;

import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lane.Probe;
import dev.waystation.protocol.internal.lane.SendRate;
import dev.waystation.protocol.internal.lane.ValueBatch;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.DatagramTransport;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The way to one member over UDP. It belongs to one socket of the member's link, and ends with it. */
final class UdpPath {
    final long laneId;
    final Connection connection;
    final PacketCipher cipher;

    private final LaneContext context;
    private final SendRate rate;

    /** Null until an address has repeated its challenge. */
    private @Nullable Endpoint validated;

    private @Nullable Endpoint challenged;
    private long challenge;
    private boolean confirmed;
    private long probedAt;

    private record Endpoint(DatagramTransport.Socket socket, InetSocketAddress address) {}

    UdpPath(LaneContext context, Connection connection, long laneId, PacketCipher cipher) {
        this.context = context;
        this.connection = connection;
        this.laneId = laneId;
        this.cipher = cipher;
        this.rate = new SendRate(context.loop.now());
    }

    /** Whether packets get through in both directions: the client's probes arrive, and say that it gets their echoes. */
    boolean isUp() {
        return confirmed && connection.isServed() && !context.loop.hasPassed(probedAt + Probe.TIMEOUT_NANOS);
    }

    boolean hasRoom() {
        return rate.hasRoom(context.loop.now());
    }

    void send(ValueBatch batch) {
        int size = batch.sealInto(context.packet, cipher);
        rate.spend(size);
        transmit(Objects.requireNonNull(validated), size);
    }

    /** Anyone can put another's address on a packet, so an address gets only challenges until it has repeated one. */
    void onProbe(Probe probe, int bodySize, DatagramTransport.Socket socket, InetSocketAddress address) {
        Endpoint source = new Endpoint(socket, address);
        if (source.equals(challenged) && probe.challenge() == challenge) {
            validated = source;
            challenged = null;
        }
        if (!source.equals(validated)) {
            if (!source.equals(challenged)) {
                challenged = source;
                challenge = context.random.nextLong();
            }
            answer(source, Probe.Kind.CHALLENGE, probe, challenge, Probe.BYTES);
            return;
        }
        if (isUp()) {
            rate.report(probe, context.loop.now());
        } else {
            rate.meter.restartAt(probe.highest(), probe.received());
        }
        confirmed = probe.kind() == Probe.Kind.CONFIRM;
        probedAt = context.loop.now();
        answer(source, Probe.Kind.ECHO, probe, 0, bodySize);
    }

    private void answer(Endpoint source, Probe.Kind kind, Probe probe, long toRepeat, int bodySize) {
        Probe answer = new Probe(kind, probe.clock(), toRepeat, cipher.highest(), cipher.received());
        transmit(source, answer.sealInto(context.packet, cipher, bodySize));
    }

    private void transmit(Endpoint recipient, int size) {
        context.counters.increment(Counter.DATAGRAMS_OUT);
        context.counters.add(Counter.BYTES_OUT, size);
        recipient.socket().send(recipient.address(), context.packet, size);
    }
}
