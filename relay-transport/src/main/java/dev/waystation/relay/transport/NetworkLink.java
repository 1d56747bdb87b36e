package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.transport.internal.player.LinkEngine;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import java.time.Duration;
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
    final LinkEngine engine;

    private final String world;
    private final Thread thread;

    /** A link whose engine is yet to be run or stepped. */
    NetworkLink(Multiplayer<byte[]> game, Invite invite, String password, Identity identity) {
        this.world = hubOf(invite);
        this.engine = new LinkEngine(game.network(), identity.key, world, () -> game.join(invite, password));
        this.thread = new Thread(engine.reconnector::run, "waystation-relay-link");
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
        return engine.reconnector.identity.owner();
    }

    /** The {@linkplain #hubOf fingerprint of the hub's key}. */
    @Override
    public String world() {
        return world;
    }

    /** Whether the player is logged in now. */
    public boolean isConnected() {
        return engine.isConnected();
    }

    /**
     * What last went wrong since the link was last admitted, in words for the player: why it is not connected, or why a
     * message was not accepted.
     */
    public Optional<String> problem() {
        return Optional.ofNullable(engine.problem());
    }

    /** The game's own messages. There is one queue of them, so use one codec. */
    public <M> GameMessages<M> messages(Codec<M> codec) {
        return new GameMessages<>(engine, codec);
    }

    /** A report that is over a bound is dropped, with {@link #problem}. A call that is over one ends the link. */
    @Override
    public void send(PlayerMessage message) {
        engine.send(message);
    }

    @Override
    public @Nullable HubMessage poll() {
        return engine.poll();
    }

    /** Starts to leave. What has been sent still goes out, unless the program exits first; see {@link #awaitClosed}. */
    @Override
    public void close() {
        engine.end(Wire.closed("You have left the shared world."));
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
}
