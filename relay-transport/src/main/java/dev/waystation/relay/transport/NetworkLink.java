package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.RelayLink;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.SendResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A player's link to a hub across the network. It logs in, and tries its invite again whenever it is cut off, on a daemon
 * thread that runs no game code. Safe on any thread; only {@link #awaitClosed} blocks.
 *
 * <pre>{@code
 * Identity me = Identity.loadOrCreate(Path.of("ada.key"));
 * Relay relay = Relay.join(world, NetworkLink.open(net, invite, me), "Ada");
 * }</pre>
 */
public final class NetworkLink implements RelayLink {
    final GameMail gameMail = new GameMail();
    final Dialler dialler;

    private final Network network;
    private final Thread thread;
    private final Object lock = new Object();
    private final Inbox inbox = new Inbox();
    private final Allowance allowance;
    private final Uplink uplink;
    private @Nullable HubConnection connection;
    private volatile @Nullable String problem;
    private volatile boolean closed;

    /** A link whose dialler is yet to be run or stepped. */
    NetworkLink(Multiplayer<byte[]> game, Invite invite, String password, Identity identity) {
        String hub = hubOf(invite);
        this.network = game.network();
        this.allowance = Tariff.linkAllowance(network.nanoTime());
        this.uplink = new Uplink(allowance);
        this.dialler = new Dialler(this, identity, hub, () -> game.join(invite, password));
        this.thread = new Thread(dialler::run, "waystation-relay-link");
    }

    /**
     * Starts to connect, and returns at once. A problem that can pass, such as a hub that is down, shows in {@link #problem}.
     * Any other, such as a different build of the game, ends the link with {@link HubMessage.Closed}.
     *
     * @throws IllegalArgumentException if the invite is not a hub's
     */
    public static NetworkLink open(Multiplayer<byte[]> game, Invite invite, Identity identity) {
        return open(game, invite, "", identity);
    }

    /** As the other form, for a world that has a {@linkplain HubOptions#password password}. An empty one is none. */
    public static NetworkLink open(Multiplayer<byte[]> game, Invite invite, String password, Identity identity) {
        NetworkLink link = new NetworkLink(game, invite, password, identity);
        link.thread.setDaemon(true);
        link.thread.start();
        return link;
    }

    /**
     * The fingerprint of the hub's key. It names the world wherever that is hosted, so a game can file saves under it.
     *
     * @throws IllegalArgumentException if the invite is not a hub's
     */
    public static String hubOf(Invite invite) {
        return invite.tag()
                .filter(tag -> tag.matches("[0-9a-f]{64}"))
                .orElseThrow(() -> new IllegalArgumentException(
                        "that invite does not name a relay's hub; ask for the whole invite, as the hub gave it"));
    }

    @Override
    public String owner() {
        return dialler.identity.owner();
    }

    /** Whether the player is logged in now. */
    public boolean isConnected() {
        synchronized (lock) {
            return connection != null && !connection.session.isInterrupted();
        }
    }

    /**
     * What last went wrong since the link was last admitted, in words for the player: why it is not connected, or why a
     * message was not accepted.
     */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** The game's own messages. There is one queue of them, so use one codec. */
    public <M> GameMessages<M> messages(Codec<M> codec) {
        return new GameMessages<>(this, codec);
    }

    /** A report that is over a bound is dropped, with {@link #problem}. A call that is over one ends the link. */
    @Override
    public void send(PlayerMessage message) {
        synchronized (lock) {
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
    }

    @Override
    public @Nullable HubMessage poll() {
        synchronized (lock) {
            HubMessage next = inbox.poll();
            if (next == null) {
                flush();
            }
            return next;
        }
    }

    /** Starts to leave. What has been sent still goes out, unless the program exits first; see {@link #awaitClosed}. */
    @Override
    public void close() {
        end(Wire.closed("You have left the shared world."));
    }

    /**
     * Blocks until the link has closed and its last messages have reached the router, or have been given up.
     *
     * @return false if the time ran out
     */
    public boolean awaitClosed(Duration timeout) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, TimeUnit.NANOSECONDS.convert(timeout));
        return !thread.isAlive();
    }

    long now() {
        return network.nanoTime();
    }

    boolean isClosed() {
        return closed;
    }

    void connected(HubConnection admitted) {
        synchronized (lock) {
            if (!closed) {
                connection = admitted;
                problem = null;
                inbox.clear();
                uplink.reconnected(now());
            }
        }
    }

    void disconnected(String why) {
        gameMail.forgetMembers();
        synchronized (lock) {
            connection = null;
            if (!closed) {
                problem = why;
            }
        }
    }

    void receive(List<HubConnection.News> lines) {
        synchronized (lock) {
            for (HubConnection.News news : lines) {
                HubMessage message = news.message();
                if (message == null) {
                    problem = "The hub rejected a message: " + news.rejection();
                } else if (message instanceof HubMessage.Closed farewell) {
                    end(farewell);
                } else if (!closed) {
                    if (message instanceof HubMessage.Answer answer) {
                        uplink.answered(answer.number());
                    } else if (message instanceof HubMessage.Presence presence) {
                        gameMail.name(news.member(), presence.owner());
                    }
                    inbox.add(message);
                }
            }
        }
    }

    void flush() {
        synchronized (lock) {
            if (connection != null) {
                uplink.flush(connection, now());
            }
        }
    }

    void end(HubMessage.Closed farewell) {
        synchronized (lock) {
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
    }

    SendResult sendGame(@Nullable String owner, byte[] payload) {
        synchronized (lock) {
            if (connection == null) {
                return closed ? SendResult.CLOSED : SendResult.NOT_JOINED;
            }
            Integer member = owner == null ? null : gameMail.memberOf(owner);
            if (owner != null && member == null) {
                return SendResult.NO_SUCH_MEMBER;
            }
            // The relay goes first, so that chat cannot starve a dock.
            double cost = Tariff.gameCost(payload.length);
            if (connection.isBackedUp() || uplink.isWaiting() || !allowance.take(cost, now())) {
                return SendResult.QUEUE_FULL;
            }
            return member == null ? connection.session.broadcast(payload) : connection.session.send(member, payload);
        }
    }
}
