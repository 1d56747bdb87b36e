package dev.waystation.router.testkit;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The state of one machine's line to the network. Times are those of the {@link VirtualClock}. */
final class AccessLink {
    static final long UNLIMITED = Long.MAX_VALUE;

    final Lane up = new Lane();
    final Lane down = new Lane();
    long lagNanos;
    long jitterNanos;
    long bytesPerSecond = UNLIMITED;
    int bufferBytes = 256 * 1024;
    boolean splits;
    double loss;
    double duplication;
    double reordering;
    boolean blocksUdpIn;
    boolean blocksUdpOut;

    /** Changes when a NAT gives the machine's UDP sockets new ports. */
    int udpMapping;

    /** Nothing passes before this. */
    /** The lines to which nothing gets through from this one. */
    final Set<AccessLink> blocked = new HashSet<>();

    long silentUntil;

    /** One direction, which all of the machine's connections share. */
    final class Lane {
        long busyUntil;

        /** Queues bytes behind those of the other connections, and returns when the last of them has passed. */
        long reserve(long now, int bytes) {
            busyUntil = Math.max(now, busyUntil) + TimeUnit.SECONDS.toNanos(bytes) / bytesPerSecond;
            return busyUntil;
        }
    }
}
