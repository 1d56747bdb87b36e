package dev.waystation.router.portmap.internal;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** On loopback, it answers each request with the next list of datagrams, and with the last list from then on. */
final class FakeUdpServer implements AutoCloseable {
    final List<byte[]> requests = new CopyOnWriteArrayList<>();
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

    FakeUdpServer(List<List<byte[]>> answers) throws IOException {
        new Thread(() -> serve(answers)).start();
    }

    InetSocketAddress address() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    private void serve(List<List<byte[]>> answers) {
        try {
            for (int turn = 0; ; turn = Math.min(turn + 1, answers.size() - 1)) {
                DatagramPacket request = new DatagramPacket(new byte[512], 512);
                socket.receive(request);
                requests.add(Arrays.copyOf(request.getData(), request.getLength()));
                for (byte[] answer : answers.get(turn)) {
                    socket.send(new DatagramPacket(answer, answer.length, request.getSocketAddress()));
                }
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
