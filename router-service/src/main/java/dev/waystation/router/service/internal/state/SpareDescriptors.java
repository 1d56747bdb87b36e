package dev.waystation.router.service.internal.state;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a few of the process's file descriptors from the clients, who may take all the others. They are sockets that are never
 * connected: a second descriptor of the lock file would give up the lock when it was closed.
 */
final class SpareDescriptors implements AutoCloseable {
    /** A save opens one file at a time. The others are for the classes that it loads, and for other threads. */
    private static final int COUNT = 8;

    private final List<SocketChannel> sockets = new ArrayList<>();

    void reserve() throws IOException {
        while (sockets.size() < COUNT) {
            sockets.add(SocketChannel.open());
        }
    }

    @Override
    public void close() throws IOException {
        for (SocketChannel socket : sockets) {
            socket.close();
        }
    }
}
