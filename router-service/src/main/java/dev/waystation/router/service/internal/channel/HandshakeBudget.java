package dev.waystation.router.service.internal.channel;

import io.netty.channel.ChannelHandlerContext;
import java.net.SocketTimeoutException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Bounds the heap that unfinished handshakes and TLS records take, all sockets together. These bytes have not reached the
 * core, so its budget cannot. At the bound, the socket that has been silent for longest is closed. The TLS sessions
 * themselves may take as much again.
 */
public final class HandshakeBudget {
    /** What the JDK keeps for an idle TLS session. */
    public static final int SESSION_BYTES = 8 * 1024;

    private final long limit;
    private final Map<ChannelHandlerContext, Integer> oldestFirst = new LinkedHashMap<>();
    private long total;
    private int sessions;

    public HandshakeBudget(long limit) {
        this.limit = limit;
    }

    public boolean hasRoomForSession() {
        return sessions < limit / SESSION_BYTES;
    }

    public void countSessions(int change) {
        sessions += change;
    }

    /** Notes how much the layer holds now, which may close other sockets, or its own. */
    public void hold(ChannelHandlerContext layer, int bytes) {
        assert layer.executor().inEventLoop();
        forget(layer);
        if (bytes > 0 && !layer.isRemoved()) {
            oldestFirst.put(layer, bytes);
            total += bytes;
        }
        while (total > limit) {
            ChannelHandlerContext oldest = oldestFirst.keySet().iterator().next();
            forget(oldest);
            oldest.fireExceptionCaught(new SocketTimeoutException("it left a handshake or a TLS record unfinished"));
            Pipelines.closeNow(oldest.channel());
        }
    }

    public void forget(ChannelHandlerContext layer) {
        Integer held = oldestFirst.remove(layer);
        total -= held == null ? 0 : held;
    }
}
