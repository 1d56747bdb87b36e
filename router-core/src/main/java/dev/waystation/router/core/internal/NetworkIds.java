package dev.waystation.router.core.internal;

import dev.waystation.protocol.Protocol;

/**
 * Hands out the id that has been free for longest, so that a message still on its way to a departed player does not reach
 * a newcomer. The limit on connections keeps it from running out.
 */
final class NetworkIds {
    private final short[] ring = new short[Protocol.MAX_NETWORK_ID];
    private int first;
    private int free = ring.length;

    NetworkIds() {
        for (int i = 0; i < ring.length; i++) {
            ring[i] = (short) (i + 1);
        }
    }

    int take() {
        if (free == 0) {
            throw new IllegalStateException("there are more players than connections");
        }
        int id = ring[first];
        first = (first + 1) % ring.length;
        free--;
        return id;
    }

    void give(int id) {
        ring[(first + free++) % ring.length] = (short) id;
    }
}
