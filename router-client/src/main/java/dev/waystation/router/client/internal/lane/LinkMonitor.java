package dev.waystation.router.client.internal.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.lane.LaneMessage;
import dev.waystation.router.client.internal.platform.Platform;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Pings the router on the link, but only while the game keeps asking for the link's quality. Guarded by its link. */
final class LinkMonitor {
    private static final long PING_NANOS = MILLISECONDS.toNanos(200);
    private static final int PINGS_PER_ROSTER = 5;

    /** How many pings follow the game's last question. */
    private static final int PINGS_PER_QUESTION = 25;

    /** More would only pile up in a link that has stalled. */
    private static final int MAX_UNANSWERED = 5;

    final Jitter jitter = new Jitter();

    private Map<Integer, Duration> roundTrips = Map.of();
    private int pingsLeft;
    private int unanswered;
    private int sent;
    private long nextPingAt;

    /** Returns whether it was idle. */
    boolean watch(long now) {
        boolean idle = pingsLeft == 0;
        nextPingAt = idle ? now : nextPingAt;
        pingsLeft = PINGS_PER_QUESTION;
        return idle;
    }

    Map<Integer, Duration> roundTrips() {
        return roundTrips;
    }

    /** Sends a ping if one is due, and returns the nanoseconds until the next. */
    long ping(Consumer<FrameHeader> link, long now) {
        if (pingsLeft > 0 && now - nextPingAt >= 0) {
            pingsLeft--;
            nextPingAt = now + PING_NANOS;
            if (unanswered < MAX_UNANSWERED) {
                unanswered++;
                link.accept(new LaneMessage.Ping(Jitter.clock(now), sent++ % PINGS_PER_ROSTER == 0).toFrame());
            }
        }
        return pingsLeft > 0 ? nextPingAt - now : Platform.FOREVER;
    }

    void onPong(LaneMessage.Pong pong, long now) {
        unanswered = Math.max(0, unanswered - 1);
        jitter.onEcho(pong.clock(), now);
        if (!pong.members().isEmpty()) {
            Map<Integer, Duration> trips = new HashMap<>();
            pong.members()
                    .forEach(trip -> trips.put(trip.member(), Duration.ofNanos(1000L * Math.max(0, trip.micros()))));
            roundTrips = Map.copyOf(trips);
        }
    }
}
