package dev.waystation.it.support;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** For a router that must know its port before it listens, or get it back after a restart. */
public final class Ports {
    /** Below the ports that the system gives to outgoing connections. Each of Maven's forks has a range of its own. */
    private static final AtomicInteger NEXT = new AtomicInteger(10_000
            + Integer.getInteger("fork", 0) % 4 * 2500
            + (int) (ProcessHandle.current().pid() % 20) * 100);

    private Ports() {}

    public static int free() throws IOException {
        while (true) {
            try (ServerSocket probe = new ServerSocket(NEXT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException taken) {
                // Try the next.
            }
        }
    }
}
