package dev.waystation.relay.transport;

import dev.waystation.relay.transport.internal.player.GameMessageQueue;
import dev.waystation.relay.transport.internal.player.LinkEngine;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.SendResult;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A game's own messages, such as chat, in the relay's session. They go from player to player through the router, in
 * order, and reach those who are connected at the time. The sender is the owner that the hub has vouched for. Safe on any
 * thread, and never blocks.
 *
 * @param <M> the type of the messages
 */
public final class GameMessages<M> {
    /** The largest encoded message. */
    public static final int MAX_BYTES = 1 << 20;

    private final LinkEngine link;
    private final Codec<M> codec;

    GameMessages(LinkEngine link, Codec<M> codec) {
        this.link = link;
        this.codec = codec;
    }

    /**
     * Queues a message for every other member of the session. {@link SendResult#QUEUE_FULL} means that the line or the
     * player's allowance is used up, and {@link SendResult#NOT_JOINED} that the link is down for now.
     *
     * @throws IllegalArgumentException if it is over {@link #MAX_BYTES}, or over the router's limit
     */
    public SendResult broadcast(M message) {
        return link.sendGame(null, encode(message));
    }

    /** Like {@link #broadcast}, for one other player. */
    public SendResult send(String owner, M message) {
        return link.sendGame(owner, encode(message));
    }

    /**
     * Hands over the messages that are waiting now, each with the owner who sent it, on the caller's thread.
     *
     * @return how many were handed over
     */
    public int poll(BiConsumer<String, ? super M> listener) {
        int handled = 0;
        GameMessageQueue.Received received;
        for (int left = link.gameMessages.size(); left > 0 && (received = link.gameMessages.poll()) != null; left--) {
            M message = decode(received.payload);
            if (message != null) {
                listener.accept(received.owner, message);
                handled++;
            }
        }
        return handled;
    }

    /** How many were unreadable, came from a member that never logged in, or found 8 MiB waiting for {@link #poll}. */
    public long dropped() {
        return link.gameMessages.dropped();
    }

    private byte[] encode(M message) {
        byte[] body = codec.encode(message);
        if (body.length > MAX_BYTES) {
            throw new IllegalArgumentException("the message has " + body.length + " bytes; the limit is " + MAX_BYTES);
        }
        byte[] payload = new byte[1 + body.length];
        payload[0] = Wire.GAME;
        System.arraycopy(body, 0, payload, 1, body.length);
        return payload;
    }

    private @Nullable M decode(byte[] payload) {
        try {
            return codec.decode(Arrays.copyOfRange(payload, 1, payload.length));
        } catch (IOException | RuntimeException e) {
            link.gameMessages.countDropped();
            return null;
        }
    }
}
