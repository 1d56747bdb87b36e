package dev.waystation.router.client;

import java.time.Duration;
import java.util.Map;

/**
 * How well this game's link to the router is doing, as for a "bad connection" icon.
 *
 * @param path what carries latest values and unreliable messages now
 * @param loss the share of packets lost lately, from 0 to 1, in the worse direction. It is 0 on the link, where loss shows as
 *     jitter and silence
 * @param jitter how much one round trip differs from the next, on average
 * @param silence how long nothing has come from the router on either path. While a game asks for its link's quality, a sound
 *     link is silent for a quarter of a second at most
 * @param roundTrips each member's time to the router and back by its id, this player's too, as of a few seconds ago. Members who
 *     are away or have no heartbeats are left out
 */
public record LinkQuality(
        Path path, double loss, Duration jitter, Duration silence, Map<Integer, Duration> roundTrips) {
    /** What carries the datagram lane. */
    public enum Path {
        /** The same TCP, TLS or WebSocket connection as reliable messages. */
        LINK,
        UDP
    }

    public LinkQuality {
        roundTrips = Map.copyOf(roundTrips);
    }
}
