package dev.waystation.router.client.internal.platform;

import dev.waystation.router.client.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Everything that the client's logic needs from the world. */
public non-sealed interface Platform extends Network {
    public long FOREVER = Long.MAX_VALUE;

    /**
     * Starts to drive a connection. Neither this nor the waker calls the connection itself: callers hold its lock.
     *
     * @return wakes the driver, so that it asks the connection again what it wants
     */
    public Runnable dial(ConnectionHandler handler);

    /**
     * Starts to send discovery probes and to report the replies.
     *
     * @return ends the search early
     */
    public Runnable search(Search search);

    /**
     * If the router is on this machine, the addresses at which other machines can reach it, the likeliest first. Otherwise none.
     * It may block.
     */
    default List<InetAddress> lanAddresses(InetSocketAddress router) {
        return List.of();
    }

    /**
     * Blocks until the condition holds, which is tested while holding the monitor. Whoever makes it true notifies that
     * monitor.
     *
     * @return false if the time ran out first
     */
    public boolean await(Object monitor, BooleanSupplier condition, long timeoutNanos) throws InterruptedException;

    /** False in a browser, where {@link #await} throws and so {@code close} does not wait. */
    default boolean canBlock() {
        return true;
    }

    /**
     * Runs a task once, after a delay, on a thread that serves no socket.
     *
     * @return ends the delay early
     */
    public Runnable after(long nanos, Runnable task);

    /** Opens a UDP socket to an address, which may be unresolved. If that fails, the socket loses every packet. */
    public default DatagramPort openDatagrams(InetSocketAddress router, DatagramPort.Receiver receiver) {
        return DatagramPort.NONE;
    }

    /** Whether a connection failed because the machine is there and nothing listens on it. */
    public default boolean isRefusal(IOException problem) {
        return false;
    }

    /** Runs a task soon, on a thread that serves no socket. */
    public void handOff(Runnable task);
}
