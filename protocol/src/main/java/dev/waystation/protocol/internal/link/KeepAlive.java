package dev.waystation.protocol.internal.link;

import java.net.SocketOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The TCP keepalive timers with which both ends find a dead peer: the protocol itself has no heartbeat. */
public record KeepAlive(int idleSeconds, int intervalSeconds, int probes) {
    private static final int PROBES = 3;

    /** Timers that give up on a peer about this long after it last answered. */
    public static KeepAlive within(int seconds) {
        int interval = Math.max(1, seconds / (2 * PROBES));
        return new KeepAlive(Math.max(1, seconds - PROBES * interval), interval, PROBES);
    }

    /** The options to set, of those that a socket has. They are found by name, since not every platform has them. */
    @SuppressWarnings("unchecked") // The option's type has just been compared.
    public Map<SocketOption<Integer>, Integer> among(Set<SocketOption<?>> supported) {
        Map<String, Integer> byName =
                Map.of("TCP_KEEPIDLE", idleSeconds, "TCP_KEEPINTERVAL", intervalSeconds, "TCP_KEEPCOUNT", probes);
        Map<SocketOption<Integer>, Integer> options = new HashMap<>();
        for (SocketOption<?> option : supported) {
            Integer value = byName.get(option.name());
            if (value != null && option.type() == Integer.class) {
                options.put((SocketOption<Integer>) option, value);
            }
        }
        return options;
    }
}
