package dev.waystation.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A line to a test's database that can hang, as a network does: connections stay open, and nothing passes. */
public final class Wiretap implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final URI server;
    private final String url;
    private boolean hanging;

    public Wiretap(String jdbcUrl) throws IOException {
        server = URI.create(jdbcUrl.substring("jdbc:".length()));
        url = jdbcUrl.replace(server.getRawAuthority(), "127.0.0.1:" + listener.getLocalPort());
        inBackground(this::accept);
    }

    /** The same database, through this line. */
    public String url() {
        return url;
    }

    public synchronized void hang() {
        hanging = true;
    }

    public synchronized void recover() {
        hanging = false;
        notifyAll();
    }

    /** Ends the connections that are open now. */
    public void cut() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        recover();
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Socket near = listener.accept();
            Socket far = new Socket(server.getHost(), server.getPort());
            sockets.addAll(List.of(near, far));
            inBackground(() -> copy(near, far));
            inBackground(() -> copy(far, near));
        }
    }

    private void copy(Socket from, Socket to) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16 * 1024];
            while (true) {
                int count = from.getInputStream().read(buffer);
                awaitPassage();
                if (count < 0) {
                    return;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private synchronized void awaitPassage() throws InterruptedException {
        while (hanging) {
            wait();
        }
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException e) {
                // A closed socket is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
