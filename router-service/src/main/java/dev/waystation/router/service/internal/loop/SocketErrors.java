package dev.waystation.router.service.internal.loop;

import io.netty.channel.unix.Errors.NativeIoException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.util.Set;

/** Tells socket errors apart without reading the system's messages, which are in the machine's language. */
public final class SocketErrors {
    private static final int LINUX_EADDRINUSE = 98;

    /** ETIMEDOUT, and the two that Linux gives in its place if a router on the way has complained meanwhile. */
    private static final Set<Integer> LINUX_TIMEOUTS = Set.of(110, 101, 113);

    /** The JDK's own words, which are never translated. */
    private static final String RESET = "Connection reset";

    private SocketErrors() {}

    /** Whether the system gave up on a silent peer. NIO has no type for that, but its only other error in a read is a reset. */
    public static boolean isTimeout(Throwable failure) {
        if (failure instanceof NativeIoException error) {
            return LINUX_TIMEOUTS.contains(-error.expectedErr());
        }
        return (failure.getClass() == IOException.class || failure.getClass() == SocketException.class)
                && !RESET.equals(failure.getMessage());
    }

    /** NIO has one type for a port that is taken, one that is forbidden and an address that is not this machine's. */
    public static boolean isPortInUse(Throwable failure) {
        if (failure instanceof NativeIoException error) {
            return error.expectedErr() == -LINUX_EADDRINUSE;
        }
        return failure instanceof BindException && wordsForPortInUse().equals(failure.getMessage());
    }

    private static String wordsForPortInUse() {
        try (ServerSocket holder = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new ServerSocket(holder.getLocalPort(), 1, holder.getInetAddress()).close();
            return "";
        } catch (IOException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
