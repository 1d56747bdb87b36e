package dev.waystation.router.client.internal.platform;

import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One connection's logic, as the driver of its socket sees it. The driver calls {@link #prepare} first and
 * {@link #release} last, and in between serves the connection until it {@linkplain #isFinished is finished}.
 */
public interface ConnectionHandler {
    /** Returns where to connect, after starting that router if it is embedded; or null if the connection is over. */
    @Nullable
    RouterAddress prepare();

    /** Whether this router was reached before and then lost, so that it may have moved. */
    default boolean isRetry() {
        return false;
    }

    void connected(InetSocketAddress router);

    /** False while the game is too far behind to take more. */
    boolean wantsInput();

    void received(byte[] bytes, int from, int count);

    /** Moves as many queued bytes as fit into the buffer. */
    void takeOutput(ByteBuffer into);

    /** True once the last byte has been taken. The driver half-closes the socket when it has written that byte. */
    boolean isOutputComplete();

    /**
     * Whether the router has yet to confirm that this player has left. A driver that cannot read after ending its output waits
     * for that before it asks {@link #isOutputComplete}.
     */
    default boolean awaitsLeft() {
        return false;
    }

    /** Connecting or reading failed; or, with null, the router closed its side. */
    void ended(@Nullable IOException problem);

    /** Acts on deadlines that have passed, and returns the nanoseconds until the next, or {@link Platform#FOREVER}. */
    long checkDeadlines();

    boolean isFinished();

    /** Whether its next deadline is for something that the game has sent, and not only for a heartbeat. */
    default boolean hasUnsettledValues() {
        return false;
    }

    /** The socket is closed. Stops an embedded router, which blocks. */
    void release();
}
