package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.MemoryBounds;
import dev.waystation.router.client.internal.net.ThisRuntime;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.session.Credentials;
import dev.waystation.router.client.internal.session.JoinRequest;
import dev.waystation.router.client.internal.session.JoinSequence;
import dev.waystation.router.client.internal.session.Standby;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    static {
        ApiAccess.install(new PackageAccess());
    }

    private final ClientSettings settings;
    private final Codec<M> codec;
    private final PropertySet playerProperties;

    private final @Nullable Credentials credentials;
    private final @Nullable RouterStarter standby;
    private final boolean spectates;

    private Multiplayer(
            ClientSettings settings,
            Codec<M> codec,
            PropertySet playerProperties,
            @Nullable Credentials credentials,
            @Nullable RouterStarter standby,
            boolean spectates) {
        this.standby = standby;
        this.credentials = credentials;
        this.spectates = spectates;
        this.playerProperties = playerProperties;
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

    /**
     * Starts a router inside this game and makes a session on it. The router stops when that session is closed, which ends it for
     * the others too unless it {@linkplain SessionOptions#survivesRouter survives its router}.
     */
    public Session<M> host(RouterStarter router, SessionOptions options) {
        return open(
                Destination.embedded(router),
                hosting(options),
                options.entryOptions().onOwnRouter());
    }

    /** Makes a session on a router that runs elsewhere. */
    public Session<M> host(RouterAddress router, SessionOptions options) {
        return open(Destination.remote(router), hosting(options), options.entryOptions());
    }

    /** Joins a session from a list. */
    public Session<M> join(SessionListing session) {
        return join(session.router(), session.id());
    }

    /**
     * Joins a session from a list that {@linkplain SessionListing#hasPassword has a password}. An empty one stands for none.
     *
     * @throws IllegalArgumentException if the password is over {@value Protocol#MAX_PASSWORD_BYTES} bytes
     */
    public Session<M> join(SessionListing session, String password) {
        return enter(
                session.router(),
                JoinRequest.byId(settings, session.id(), JoinRequest.password(password), playerProperties));
    }

    /** Joins by a link or a code. If the session has a password, that fails as {@link Reason.Kind#WRONG_PASSWORD}. */
    public Session<M> join(Invite invite) {
        return join(invite, "");
    }

    /**
     * Joins by a link or a code, and a password. An empty one stands for none.
     *
     * @throws IllegalArgumentException if the password is over {@value Protocol#MAX_PASSWORD_BYTES} bytes
     */
    public Session<M> join(Invite invite, String password) {
        return enter(
                invite.router(),
                JoinRequest.byCode(settings, invite.wireCode(), JoinRequest.password(password), playerProperties));
    }

    /** Joins the one listed session of this game at an address. With none or several it fails as not found. */
    public Session<M> join(RouterAddress router) {
        return enter(router, JoinRequest.onlySession(settings, playerProperties), true);
    }

    /** The same game, whose {@code join} watches a session that {@linkplain SessionOptions#spectators allows it}. */
    public Multiplayer<M> asSpectator() {
        return new Multiplayer<>(settings, codec, playerProperties, credentials, null, true);
    }

    /** Joins a listed session whose id is known. */
    public Session<M> join(RouterAddress router, int sessionId) {
        return enter(router, JoinRequest.byId(settings, sessionId, SecretBytes.EMPTY, playerProperties));
    }

    /**
     * Joins the oldest open session that fits, or hosts one with these options if none does. The router does that in one
     * step, so players who ask together end up together. A session fits if it is listed, has no password, and has the
     * options' properties, and their seats if those were set. Whoever had to host is the {@linkplain Member#isOwner owner}.
     *
     * @throws IllegalArgumentException if the options are unlisted, or have a password or a lasting code
     */
    public Session<M> quickMatch(RouterAddress router, SessionOptions options) {
        JoinRequest match = JoinRequest.matching(options.plan(settings.build()), playerProperties);
        return open(joining(router), options.completing(match), options.entryOptions());
    }

    /**
     * Takes the seat of a game that crashed, with its network id, name and properties, if the session's grace has not run
     * out. What was on its way to that game or from it is lost, and the others get {@code onMemberRejoined}.
     *
     * @see Session#ticket
     */
    public Session<M> rejoin(Ticket ticket) {
        return enter(
                ticket.router(), new JoinRequest.Rejoining(new LinkMessage.Rejoin(ticket.secret, settings.build())));
    }

    private JoinRequest hosting(SessionOptions options) {
        return options.completing(JoinRequest.hosting(settings, options.plan(settings.build()), playerProperties));
    }

    private Destination joining(RouterAddress router) {
        return standby == null ? Destination.remote(router) : new Standby(router, standby, settings.platform());
    }

    private Session<M> enter(RouterAddress router, JoinRequest joinRequest) {
        return enter(router, joinRequest, false);
    }

    private Session<M> enter(RouterAddress router, JoinRequest joinRequest, boolean onlySession) {
        StateRequest.EntryOptions options =
                new StateRequest.EntryOptions(SessionRules.NONE, spectates, false, onlySession);
        return new Session<>(settings, codec, joining(router), new JoinSequence(joinRequest, options, credentials));
    }

    private Session<M> open(Destination router, JoinRequest request, StateRequest.EntryOptions options) {
        if (spectates) {
            throw new IllegalStateException("a spectator can only join a session, not host or be matched into one");
        }
        return new Session<>(settings, codec, router, new JoinSequence(request, options, credentials));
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
        PropertySet playerProperties = PropertySet.EMPTY;
        Platform platform = ThisRuntime.platform();
        long timeoutNanos = Duration.ofSeconds(10).toNanos();
        long closeTimeoutNanos = Duration.ofSeconds(5).toNanos();
        MemoryBounds bounds = MemoryBounds.forHeap(ThisRuntime.heapBytes());

        @Nullable
        AccessKey accessKey;

        @Nullable
        Credentials credentials;

        @Nullable
        RouterStarter standby;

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

        /**
         * A {@linkplain Member#properties property} that this player has from the moment of joining, such as an avatar. The
         * bounds are those of {@link SessionOptions#property}. orion2re's router has no properties, so hosting or joining there
         * then fails as {@link Reason.Kind#UNSUPPORTED}.
         */
        public Builder<M> playerProperty(String key, String value) {
            draft.playerProperties = draft.playerProperties.with(PropertySet.of(Map.of(key, value)));
            return this;
        }

        /**
         * Gives this player the {@linkplain Member#account account} that follows from a P-256 key, which {@code
         * KeyFile.loadOrCreateAccount} keeps in a file. A join then takes back the account's seat, if its member is away.
         */
        public Builder<M> account(KeyPair keys) {
            draft.credentials = Credentials.of(keys);
            return this;
        }

        /**
         * Gives this player the account of a token from the game's login service, for a router that requires one. It is
         * sent as it is at each join, so use TLS, and build again when the token is renewed.
         */
        public Builder<M> token(String token) {
            draft.credentials = Credentials.of(token);
            return this;
        }

        /** The key of a private router. It is never sent, only proved, and a router that needs none does not ask. */
        public Builder<M> accessKey(String key) {
            draft.accessKey = new AccessKey(key);
            return this;
        }

        /**
         * Offers this router, such as {@code Router.onLan()}, to take over from a host whose session {@linkplain
         * SessionOptions#survivesRouter survives its router}. It is started with each join, out of discovery until it is needed,
         * and stops when the session closes or turns out to have no use for it. The other members learn its address. If it
         * cannot start, the join fails as {@link Reason.Kind#CANNOT_HOST}.
         */
        public Builder<M> standby(RouterStarter router) {
            draft.standby = router;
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
         * message. The default is 16 MiB, or a sixteenth of the heap if that is less.
         */
        public Builder<M> sendQueueBytes(long bytes) {
            draft.bounds = draft.bounds.withSendQueue(positive("send queue", bytes));
            return this;
        }

        /**
         * No more is asked for while this many bytes wait for {@code poll}; the rest waits at the router. The default is
         * 16 MiB, or a sixteenth of the heap if that is less.
         */
        public Builder<M> receiveQueueBytes(long bytes) {
            draft.bounds = draft.bounds.withReceiveQueue(positive("receive queue", bytes));
            return this;
        }

        /**
         * This game's largest encoded message. Sending a larger one throws {@link MessageTooLargeException}. One that arrives is
         * skipped without being kept, and reported to {@link SessionListener#onUnreadable}. By default the router's limit holds
         * for sending, and a message that arrives may take a tenth of the heap.
         */
        public Builder<M> maxMessageBytes(int bytes) {
            draft.bounds = draft.bounds.withMaxMessage((int) positive("largest message", bytes));
            return this;
        }

        /** Runs on a network from the test kit, or on one that {@linkplain Network#trusting trusts other authorities}. */
        public Builder<M> network(Network network) {
            draft.platform = (Platform) network;
            return this;
        }

        public Multiplayer<M> build() {
            ClientSettings settings = new ClientSettings(
                    draft.platform,
                    draft.build,
                    draft.playerName,
                    draft.accessKey,
                    draft.timeoutNanos,
                    draft.closeTimeoutNanos,
                    draft.bounds,
                    Protocol.MAX_PAYLOAD_BYTES);
            return new Multiplayer<>(settings, codec, draft.playerProperties, draft.credentials, draft.standby, false);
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
