package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.WireString;
import dev.waystation.router.client.internal.Platform;
import dev.waystation.router.client.internal.SocketPlatform;
import java.time.Duration;

/**
 * A game's way to the network. It is immutable and holds no resources, and none of its methods blocks or throws for a
 * network failure: each returns at once with something to poll.
 *
 * <pre>{@code
 * Multiplayer<String> net = Multiplayer.game("chess/3").player("Ada").messages(Codec.text()).build();
 * Session<String> session = net.host(Router.onLan(), SessionOptions.named("Den").seats(2));
 * // in the game loop:
 * session.poll((from, move) -> board.play(from, move));
 * }</pre>
 *
 * @param <M> the type of the game's messages
 */
public final class Multiplayer<M> {
    private final Settings settings;
    private final Codec<M> codec;

    private Multiplayer(Settings settings, Codec<M> codec) {
        this.settings = settings;
        this.codec = codec;
    }

    /**
     * Starts to describe a game whose messages are, unless it says otherwise, bytes.
     *
     * @param build names the game and the version of its messages; only equal builds can share a session
     * @throws IllegalArgumentException if it is empty or over {@value Protocol#MAX_NAME_BYTES} bytes
     */
    public static Builder<byte[]> game(String build) {
        if (build.isEmpty()) {
            throw new IllegalArgumentException("the build is empty; name the game and its version, as in \"chess/3\"");
        }
        return new Builder<>(new Draft(WireString.of("build", build, Protocol.MAX_NAME_BYTES)), Codec.bytes());
    }

    /** Starts a router inside this game and makes a session on it. The router stops when that session is closed. */
    public Session<M> host(RouterStarter router, SessionOptions options) {
        return new Session<>(settings, codec, Destination.embedded(router), options.toMessage(settings));
    }

    /** Makes a session on a router that runs elsewhere. */
    public Session<M> host(RouterAddress router, SessionOptions options) {
        return new Session<>(settings, codec, Destination.remote(router), options.toMessage(settings));
    }

    /** Joins a session from a list. */
    public Session<M> join(SessionListing session) {
        return join(session.router(), session.id());
    }

    /** Joins a session whose id is known. */
    public Session<M> join(RouterAddress router, int sessionId) {
        return new Session<>(
                settings, codec, Destination.remote(router), new ClientMessage.Join(sessionId, settings.build()));
    }

    /** Searches for this game's sessions. */
    public SessionBrowser browse(BrowseOptions options) {
        return new SessionBrowser(settings, options);
    }

    /** Connects to a router without entering a session. */
    public RouterConnection connect(RouterAddress router) {
        return new RouterConnection(settings, router);
    }

    /** The network that this runs on, and with it the clock. */
    public Network network() {
        return settings.platform();
    }

    /** The settings that do not depend on the type of the messages. */
    private static final class Draft {
        final WireString build;
        WireString playerName = WireString.of("player name", "Player", Protocol.MAX_NAME_BYTES);
        Platform platform = SocketPlatform.INSTANCE;
        long timeoutNanos = Duration.ofSeconds(10).toNanos();
        long closeTimeoutNanos = Duration.ofSeconds(5).toNanos();
        long sendQueueBytes = 16 << 20;
        long receiveQueueBytes = 16 << 20;

        Draft(WireString build) {
            this.build = build;
        }
    }

    /**
     * Collects the settings. A setter throws {@link IllegalArgumentException} for a value that cannot work. Not
     * thread-safe.
     */
    public static final class Builder<M> {
        private final Draft draft;
        private final Codec<M> codec;

        private Builder(Draft draft, Codec<M> codec) {
            this.draft = draft;
            this.codec = codec;
        }

        /** The name that the others see: at most {@value Protocol#MAX_NAME_BYTES} bytes. The default is "Player". */
        public Builder<M> player(String name) {
            draft.playerName = WireString.of("player name", name, Protocol.MAX_NAME_BYTES);
            return this;
        }

        /** How messages become bytes. Go on with the builder that this returns. */
        public <N> Builder<N> messages(Codec<N> codec) {
            return new Builder<>(draft, codec);
        }

        /** How long connecting, hosting, joining or any one request may take. The default is 10 s. */
        public Builder<M> timeout(Duration timeout) {
            draft.timeoutNanos = Durations.positiveNanos("timeout", timeout);
            return this;
        }

        /** How long leaving may spend on sending what is queued. The default is 5 s. */
        public Builder<M> closeTimeout(Duration timeout) {
            draft.closeTimeoutNanos = Durations.positiveNanos("close timeout", timeout);
            return this;
        }

        /**
         * Sending gives {@link SendResult#QUEUE_FULL} while this many bytes are queued, so the queue can exceed it by one
         * message. The default is 16 MiB.
         */
        public Builder<M> sendQueueBytes(long bytes) {
            draft.sendQueueBytes = positive("send queue", bytes);
            return this;
        }

        /**
         * The socket is not read while this many bytes wait for {@code poll}; the rest waits at the router. The default is
         * 16 MiB.
         */
        public Builder<M> receiveQueueBytes(long bytes) {
            draft.receiveQueueBytes = positive("receive queue", bytes);
            return this;
        }

        /** Runs on a network from the test kit, in place of real sockets and time. */
        public Builder<M> network(Network network) {
            draft.platform = (Platform) network;
            return this;
        }

        public Multiplayer<M> build() {
            Settings settings = new Settings(
                    draft.platform,
                    draft.build,
                    draft.playerName,
                    draft.timeoutNanos,
                    draft.closeTimeoutNanos,
                    draft.sendQueueBytes,
                    draft.receiveQueueBytes,
                    Protocol.MAX_PAYLOAD_BYTES);
            return new Multiplayer<>(settings, codec);
        }

        private static long positive(String what, long bytes) {
            if (bytes < 1) {
                throw new IllegalArgumentException(
                        "the " + what + " cannot be " + bytes + " bytes; it must be at least 1");
            }
            return bytes;
        }
    }
}
