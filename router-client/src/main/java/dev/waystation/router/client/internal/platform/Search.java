package dev.waystation.router.client.internal.platform;

import dev.waystation.protocol.internal.message.Discovery;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * One round of LAN discovery.
 *
 * @param broadcast whether to probe every local network, on {@code port}
 * @param targets further addresses to probe
 */
public record Search(boolean broadcast, int port, List<InetSocketAddress> targets, long nanos, Listener listener) {
    /** Is called by one thread at a time, and last with {@link #onSearchEnded}. */
    public interface Listener {
        void onReply(InetAddress source, Discovery.Reply reply);

        void onProbeFailed(String problem);

        void onSearchEnded();
    }
}
