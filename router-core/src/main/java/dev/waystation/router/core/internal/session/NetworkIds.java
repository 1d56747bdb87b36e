package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.Protocol;
import java.util.Set;

/**
 * Hands out the id that has been free for longest, so that a message still on its way to a departed player does not reach
 * a newcomer. The limit on connections keeps it from running out.
 */
public final class NetworkIds {
    private final short[] ring = new short[Protocol.MAX_NETWORK_ID];
    private int first;
    private int free = ring.length;

    public NetworkIds() {
        for (int i = 0; i < ring.length; i++) {
            ring[i] = (short) (i + 1);
        }
    }

    public int take() {
        if (free == 0) {
            throw new IllegalStateException("there are more players than connections");
        }
        int id = ring[first];
        first = (first + 1) % ring.length;
        free--;
        return id;
    }

    /** The one that {@link #take} would give. */
    public int next() {
        return ring[first];
    }

    /** Goes on where another process stopped. The ids before its next one were given out last, and come last again. */
    public void restart(int next, Set<Integer> inUse) {
        first = 0;
        free = 0;
        for (int i = 0; i < ring.length; i++) {
            int id = (next - 1 + i) % ring.length + 1;
            if (!inUse.contains(id)) {
                give(id);
            }
        }
    }

    public void give(int id) {
        ring[(first + free++) % ring.length] = (short) id;
    }
}
