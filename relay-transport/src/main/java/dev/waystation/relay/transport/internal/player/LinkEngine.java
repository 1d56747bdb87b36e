package dev.waystation.relay.transport.internal.player;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.internal.wire.HubLine;
import dev.waystation.relay.transport.internal.wire.MessageCosts;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.TokenBucket;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A whole link but for its thread: what waits in each direction, and the connection that carries it now. The game's thread
 * and the link's meet here, and nothing blocks under its lock.
 */
public final class LinkEngine {
    public final GameMessageQueue gameMessages = new GameMessageQueue();
    public final Reconnector reconnector;

    private final Network network;

    @GuardedBy("this")
    private final Inbox inbox = new Inbox();

    @GuardedBy("this")
    private final TokenBucket allowance;

    @GuardedBy("this")
    private final Uplink uplink;

    /** Null unless the player is logged in, and so always once the link is closed. */
    @GuardedBy("this")
    private @Nullable HubConnection connection;

    @GuardedBy("this")
    private long lastAnnouncement;

    private volatile @Nullable String problem;
    private volatile boolean closed;

    public LinkEngine(Network network, SigningKey key, String hub, Supplier<Session<byte[]>> join) {
        this.network = network;
        this.allowance = MessageCosts.linkAllowance(network.nanoTime());
        this.uplink = new Uplink(allowance);
        this.reconnector = new Reconnector(this, key, hub, join);
    }

    public synchronized boolean isConnected() {
        return connection != null && !connection.session.isInterrupted();
    }

    @Nullable
    public String problem() {
        return problem;
    }

    public synchronized void send(PlayerMessage message) {
        try {
            if (!closed) {
                int limit = connection == null ? Integer.MAX_VALUE : connection.session.maxMessageBytes();
                uplink.add(message, limit, now());
                flush();
            }
        } catch (IllegalArgumentException e) {
            String why = "A message cannot be sent to the hub: " + e.getMessage() + ".";
            problem = why;
            if (message instanceof PlayerMessage.Call) {
                end(Wire.closed(why)); // The relay would wait for its answer for ever.
            }
        }
    }

    @Nullable
    public synchronized HubMessage poll() {
        HubMessage next = inbox.poll();
        if (next == null) {
            flush();
        }
        return next;
    }

    long now() {
        return network.nanoTime();
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void connected(HubConnection admitted) {
        if (!closed) {
            connection = admitted;
            problem = null;
            inbox.clear();
            uplink.reconnected(now());
        }
    }

    synchronized void disconnected(String why) {
        gameMessages.forgetMembers();
        connection = null;
        if (!closed) {
            problem = why;
        }
    }

    synchronized void receive(List<HubLine> lines) {
        for (HubLine line : lines) {
            if (line instanceof HubLine.RejectedLine rejected) {
                problem = "The hub rejected a message: " + Printable.escape(rejected.message());
            } else if (line instanceof HubLine.ClosedLine farewell) {
                end(new HubMessage.Closed(farewell.reason()));
            } else if (line instanceof HubLine.AnnouncementLine words && !closed) {
                if (words.id() != lastAnnouncement) {
                    lastAnnouncement = words.id();
                    inbox.add(words.toMessage());
                }
            } else if (line instanceof HubLine.MessageLine news && !closed) {
                if (news instanceof HubLine.AnswerLine answer) {
                    uplink.answered(answer.number());
                } else if (news instanceof HubLine.PresenceLine presence) {
                    gameMessages.name(presence.member(), presence.owner());
                }
                inbox.add(news.toMessage());
            }
        }
    }

    synchronized void flush() {
        if (connection != null) {
            uplink.flush(connection, now());
        }
    }

    public synchronized void end(HubMessage.Closed farewell) {
        if (closed) {
            return;
        }
        if (connection != null) {
            uplink.flushAll(connection);
            connection.session.leave();
            connection = null;
        }
        closed = true;
        inbox.clear();
        inbox.add(farewell);
    }

    public synchronized SendResult sendGame(@Nullable String owner, byte[] payload) {
        if (connection == null) {
            return closed ? SendResult.CLOSED : SendResult.NOT_JOINED;
        }
        Integer member = owner == null ? null : gameMessages.memberOf(owner);
        if (owner != null && member == null) {
            return SendResult.NO_SUCH_MEMBER;
        }
        // The relay goes first, so that chat cannot starve a dock.
        double cost = MessageCosts.gameCost(payload.length);
        if (connection.isBackedUp() || uplink.isWaiting() || !allowance.take(cost, now())) {
            return SendResult.QUEUE_FULL;
        }
        return member == null ? connection.session.broadcast(payload) : connection.session.send(member, payload);
    }
}
