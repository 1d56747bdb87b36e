package dev.waystation.router.portmap.internal;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** NAT-PMP (RFC 6886): one datagram each way. */
public final class NatPmpGateway implements Gateway {
    private static final int PORT = 5351;

    /** The RFC goes on doubling for a minute, but a player is waiting, and UPnP is still to be tried. */
    private static final int[] WAITS_MILLIS = {250, 500, 1000};

    private static final byte ADDRESS = 0;
    private static final byte MAP_UDP = 1;
    private static final byte MAP_TCP = 2;
    private static final int ANSWER_BIT = 0x80;

    private static final int RESULT_AT = 2;
    private static final int ADDRESS_AT = 8;
    private static final int EXTERNAL_PORT_AT = 10;
    private static final int LIFETIME_AT = 12;
    private static final int ADDRESS_ANSWER_BYTES = 12;
    private static final int MAP_REQUEST_BYTES = 12;
    private static final int MAP_ANSWER_BYTES = 16;

    private static final int UNSUPPORTED_VERSION = 1;
    private static final int NOT_AUTHORIZED = 2;
    private static final int NETWORK_FAILURE = 3;

    private final InetAddress local;
    private final InetSocketAddress server;

    NatPmpGateway(InetAddress local, InetSocketAddress server) {
        this.local = local;
        this.server = server;
    }

    public static List<Gateway> find(InetAddress local) {
        try {
            NatPmpGateway gateway = new NatPmpGateway(local, new InetSocketAddress(Ipv4.gatewayOf(local), PORT));
            return gateway.askAddress().getChar(RESULT_AT) == UNSUPPORTED_VERSION ? List.of() : List.of(gateway);
        } catch (IOException e) {
            return List.of(); // Silence, or a closed port, is how a gateway says that it has no NAT-PMP.
        }
    }

    @Override
    public Optional<InetAddress> externalAddress() throws IOException {
        ByteBuffer answer = askAddress();
        return answer.getChar(RESULT_AT) == NETWORK_FAILURE
                ? Optional.empty()
                : Optional.of(Ipv4.of(granted(answer, ADDRESS_ANSWER_BYTES).getInt(ADDRESS_AT)));
    }

    @Override
    public Lease map(Port port, int externalPort) throws IOException {
        ByteBuffer answer = askMapping(port, externalPort, LIFETIME);
        Lease lease = new Lease(
                answer.getChar(EXTERNAL_PORT_AT),
                Duration.ofSeconds(Integer.toUnsignedLong(answer.getInt(LIFETIME_AT))));
        if (lease.externalPort() == 0 || lease.lifetime().isZero()) {
            throw new IOException("it granted nothing");
        }
        return lease;
    }

    @Override
    public void unmap(Port port, int externalPort) throws IOException {
        askMapping(port, 0, Duration.ZERO);
    }

    private ByteBuffer askAddress() throws IOException {
        return exchange(new byte[] {0, ADDRESS});
    }

    private ByteBuffer askMapping(Port port, int externalPort, Duration lifetime) throws IOException {
        ByteBuffer request = ByteBuffer.allocate(MAP_REQUEST_BYTES)
                .put((byte) 0)
                .put(port.protocol() == Port.Protocol.TCP ? MAP_TCP : MAP_UDP)
                .putShort((short) 0)
                .putShort((short) port.number())
                .putShort((short) externalPort)
                .putInt((int) lifetime.toSeconds());
        return granted(exchange(request.array()), MAP_ANSWER_BYTES);
    }

    /** Each request has a socket of its own, which hears only the gateway, so no late answer is taken for the next. */
    private ByteBuffer exchange(byte[] request) throws IOException {
        try (DatagramSocket socket = new DatagramSocket(0, local)) {
            socket.connect(server);
            for (int waitMillis : WAITS_MILLIS) {
                DatagramPacket answer = new DatagramPacket(new byte[MAP_ANSWER_BYTES], MAP_ANSWER_BYTES);
                socket.send(new DatagramPacket(request, request.length));
                socket.setSoTimeout(waitMillis);
                try {
                    socket.receive(answer);
                } catch (SocketTimeoutException e) {
                    continue;
                }
                if (answer.getLength() >= RESULT_AT + Short.BYTES
                        && answer.getData()[1] == (byte) (request[1] | ANSWER_BIT)) {
                    return ByteBuffer.wrap(answer.getData(), 0, answer.getLength());
                }
            }
        }
        throw new IOException("it does not answer");
    }

    private static ByteBuffer granted(ByteBuffer answer, int size) throws IOException {
        int result = answer.getChar(RESULT_AT);
        if (result != 0) {
            throw new IOException(
                    result == NOT_AUTHORIZED ? "its settings forbid that" : "it answered with error " + result);
        }
        if (answer.limit() < size) {
            throw new IOException("its answer is cut short");
        }
        return answer;
    }

    @Override
    public String toString() {
        return "the gateway " + server.getHostString() + " (NAT-PMP)";
    }
}
