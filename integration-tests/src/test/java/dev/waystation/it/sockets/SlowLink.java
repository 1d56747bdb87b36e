package dev.waystation.it.sockets;

import dev.waystation.it.support.Pace;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy for one connection to a port of this machine, which passes so many bytes a second in each direction. */
final class SlowLink implements Closeable {
    private static final int PIECE_BYTES = 16 * 1024;

    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ServerSocket entrance = new ServerSocket(0, 1, loopback);
    private final Socket router = new Socket();
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final long bytesPerSecond;

    SlowLink(int routerPort, long bytesPerSecond) throws IOException {
        this.bytesPerSecond = bytesPerSecond;
        router.setReceiveBufferSize(4 * PIECE_BYTES);
        router.connect(new InetSocketAddress(loopback, routerPort));
        threads.execute(() -> {
            try (Socket client = entrance.accept()) {
                threads.execute(() -> pass(client, router));
                pass(router, client);
            } catch (IOException e) {
                // Closed before anybody came.
            }
        });
    }

    int port() {
        return entrance.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        threads.shutdown();
        entrance.close();
        router.close();
    }

    private void pass(Socket from, Socket to) {
        Pace pace = Pace.perSecond(bytesPerSecond);
        byte[] piece = new byte[PIECE_BYTES];
        try (to) {
            for (int count; (count = from.getInputStream().read(piece)) >= 0; ) {
                to.getOutputStream().write(piece, 0, count);
                pace.spend(count);
            }
        } catch (IOException e) {
            // One end has gone, and closing the other tells it so.
        }
    }
}
