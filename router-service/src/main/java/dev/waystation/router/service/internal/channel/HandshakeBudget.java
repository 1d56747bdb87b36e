package dev.waystation.router.service.internal.channel;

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

    /** Keeps a client's unfinished input. */
    public interface Holder {
        /** Closes the client. This can come in the middle of the core's call, so the core must hear of it only later. */
        void evict();
    }

    private final long limit;
    private final Map<Holder, Integer> oldestFirst = new LinkedHashMap<>();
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

    /** Notes how much the holder keeps now, which may evict others, or itself. */
    public void hold(Holder holder, int bytes) {
        forget(holder);
        if (bytes > 0) {
            oldestFirst.put(holder, bytes);
            total += bytes;
        }
        while (total > limit) {
            Holder oldest = oldestFirst.keySet().iterator().next();
            forget(oldest);
            oldest.evict();
        }
    }

    public void forget(Holder holder) {
        Integer held = oldestFirst.remove(holder);
        total -= held == null ? 0 : held;
    }
}
