package dev.waystation.router.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.router.client.internal.session.JoinRequest;
import dev.waystation.router.client.internal.session.SessionPlan;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The session to host. Immutable: each setter returns a changed copy, and throws {@link IllegalArgumentException} for a
 * value that cannot work. orion2re's router knows only names and seats; if anything else was set, hosting there fails as
 * {@link Reason.Kind#UNSUPPORTED}.
 */
public final class SessionOptions {
    private static final int DEFAULT_SEATS = 8;
    private static final long DEFAULT_GRACE_MILLIS = 30_000;
    private static final long MAX_GRACE_MILLIS = 0xFFFF_FFFFL;

    /** Changed only while a copy is being made. */
    private static final class Values {
        @Nullable
        Integer seats;

        @Nullable
        Long graceMillis;

        @Nullable
        KeyPair keys;

        boolean unlisted;
        boolean passesOwnership;
        boolean neverHosts;
        boolean survivesRouter;
        boolean authority;
        int spectators;
        int maxMessageBytes;
        int maxLagBytes;
        int ownerGraceMillis;
        SecretBytes password = SecretBytes.EMPTY;
        PropertySet properties = PropertySet.EMPTY;
    }

    private final WireString name;
    private final Values values;

    private SessionOptions(WireString name, Values values) {
        this.name = name;
        this.values = values;
    }

    /** A listed session with {@value #DEFAULT_SEATS} seats, and a name of 1 to {@value Protocol#MAX_SESSION_NAME_BYTES} bytes. */
    public static SessionOptions named(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("the session name is empty; players pick a session by it");
        }
        return new SessionOptions(WireString.of("session name", name, Protocol.MAX_SESSION_NAME_BYTES), new Values());
    }

    /** How many members there can be, the host included. */
    public SessionOptions seats(int seats) {
        if (seats < 1 || seats > Protocol.MAX_SEATS) {
            throw new IllegalArgumentException(
                    "a session cannot have " + seats + " seats; use 1 to " + Protocol.MAX_SEATS);
        }
        return with(copy -> copy.seats = seats);
    }

    /** Keeps the session off every list, so that only its {@linkplain Session#invite invite} opens it. */
    public SessionOptions unlisted() {
        return with(copy -> copy.unlisted = true);
    }

    /**
     * Asks everyone who joins for this, invited or not. It is 1 to {@value Protocol#MAX_PASSWORD_BYTES} bytes. The router
     * sees it, and without TLS so does the network.
     */
    public SessionOptions password(String password) {
        if (password.isEmpty()) {
            throw new IllegalArgumentException("the password is empty; leave it out for a session without one");
        }
        SecretBytes secret = JoinRequest.password(password);
        return with(copy -> copy.password = secret);
    }

    /**
     * Gives the session a property, which lists show and can be filtered by; an empty value removes it. There can be
     * {@value Protocol#MAX_PROPERTIES}, whose keys and values take {@value Protocol#MAX_PROPERTY_BYTES} bytes together.
     */
    public SessionOptions property(String key, String value) {
        return with(copy -> copy.properties = values.properties.with(PropertySet.of(Map.of(key, value))));
    }

    /**
     * How long a member whose link has dropped keeps its seat; zero ends its membership at once. The default is 30 s, or
     * zero on orion2re's router. A router may allow less: {@link Session#grace} has what it granted.
     */
    public SessionOptions grace(Duration grace) {
        if (grace.isNegative()) {
            throw new IllegalArgumentException("the grace is " + grace + "; it cannot be negative");
        }
        long millis = Math.min(Duration.ofNanos(Durations.nanos(grace)).toMillis(), MAX_GRACE_MILLIS);
        return with(copy -> copy.graceMillis = millis);
    }

    /**
     * When the owner leaves, the longest-standing member becomes the owner: never a spectator or an orion2re client, and one who
     * is away only if nobody else can. Otherwise the session goes on locked and without one.
     */
    public SessionOptions passesOwnership() {
        return with(copy -> copy.passesOwnership = true);
    }

    /** As {@link #passesOwnership()}, and also once the owner has been away for this long. It keeps its seat for the grace. */
    public SessionOptions passesOwnership(Duration afterOwnerAway) {
        long millis = NANOSECONDS.toMillis(Durations.positiveNanos("owner's time away", afterOwnerAway));
        return passesOwnership()
                .with(copy -> copy.ownerGraceMillis = (int) Math.max(1, Math.min(millis, Integer.MAX_VALUE)));
    }

    /** Lets this many {@linkplain Multiplayer#asSpectator spectators} in, even while the session is full or locked. */
    public SessionOptions spectators(int count) {
        requireRange("number of spectators", count, 0, Protocol.MAX_SEATS);
        return with(copy -> copy.spectators = count);
    }

    /**
     * Makes the owner a server: members' messages reach only the owner, only the owner writes the maps, and it {@linkplain
     * SessionListener#onApplicant admits each newcomer}.
     */
    public SessionOptions authority() {
        return with(copy -> copy.authority = true);
    }

    /** The largest encoded message or write that the router takes from any member. */
    public SessionOptions maxMessageBytes(int bytes) {
        requireRange("largest message", bytes, 1, Protocol.MAX_PAYLOAD_BYTES);
        return with(copy -> copy.maxMessageBytes = bytes);
    }

    /**
     * Removes a member as too slow once this much waits for it, so that one slow reader does not set everyone's pace. It is
     * at least 256 KiB, and a message can be a quarter of it at most. An owner with {@link #authority} is exempt.
     */
    public SessionOptions maxLagBytes(int bytes) {
        requireRange("lag", bytes, SessionRules.MIN_LAG_BYTES, Integer.MAX_VALUE);
        return with(copy -> copy.maxLagBytes = bytes);
    }

    /**
     * Has the session go on when its router is gone: on the same address once a router runs there again, on another router of
     * its fleet, or, if the router was in the host's game, on that of a player who is on {@linkplain
     * Multiplayer.Builder#standby standby}. A game keeps its {@link Session}, and sees an interruption, perhaps some departures,
     * and a new invite. A majority of the players must take part, and they must trust each other's word about the session. A
     * host who takes its router along also {@linkplain #passesOwnership() passes the session on}.
     */
    public SessionOptions survivesRouter() {
        return with(copy -> copy.survivesRouter = true);
    }

    /** For {@link Multiplayer#quickMatch}: if no session fits, fail as {@link Reason.Kind#SESSION_NOT_FOUND}. */
    public SessionOptions neverHosts() {
        return with(copy -> copy.neverHosts = true);
    }

    /**
     * Gives the session the {@linkplain Invite#lasting code that follows from this Ed25519 key}, so that one invite is good
     * for every session that is hosted with it. A session that has the code already is closed.
     */
    public SessionOptions lastingCode(KeyPair keys) {
        CodeClaim.requireKey(keys.getPublic());
        return with(copy -> copy.keys = keys);
    }

    StateRequest.EntryOptions entryOptions() {
        SessionRules rules = new SessionRules(
                values.spectators,
                values.authority,
                values.maxMessageBytes,
                values.maxLagBytes,
                values.ownerGraceMillis);
        return new StateRequest.EntryOptions(rules, false, values.neverHosts, false);
    }

    private static void requireRange(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    "the " + what + " cannot be " + value + "; use " + least + " to " + most);
        }
    }

    /** Adds what a session needs in order to outlive its router, if it is to. */
    JoinRequest completing(JoinRequest request) {
        if (values.survivesRouter && values.graceMillis != null && values.graceMillis == 0) {
            throw new IllegalArgumentException(
                    "a session cannot survive its router with a grace of 0; its members need time to find another");
        }
        return values.survivesRouter ? JoinRequest.surviving(request, values.keys) : request;
    }

    SessionPlan plan(WireString build) {
        return new SessionPlan(config(build), values.keys, values.seats != null, beyondStock());
    }

    private SessionConfig config(WireString build) {
        return new SessionConfig(
                name,
                build,
                values.seats == null ? DEFAULT_SEATS : values.seats,
                values.unlisted,
                values.passesOwnership,
                values.graceMillis == null ? DEFAULT_GRACE_MILLIS : values.graceMillis,
                values.password,
                values.properties);
    }

    /** Names something that was asked for and that orion2re's router lacks. */
    private Optional<String> beyondStock() {
        if (!values.password.isEmpty()) {
            return Optional.of("passwords");
        } else if (values.unlisted) {
            return Optional.of("unlisted sessions");
        } else if (values.keys != null) {
            return Optional.of("lasting codes");
        } else if (!values.properties.isEmpty()) {
            return Optional.of("properties");
        } else if (values.passesOwnership) {
            return Optional.of("changes of owner");
        }
        return values.graceMillis == null || values.graceMillis == 0 ? Optional.empty() : Optional.of("grace");
    }

    private SessionOptions with(Consumer<Values> change) {
        Values copy = new Values();
        copy.seats = values.seats;
        copy.graceMillis = values.graceMillis;
        copy.keys = values.keys;
        copy.unlisted = values.unlisted;
        copy.passesOwnership = values.passesOwnership;
        copy.neverHosts = values.neverHosts;
        copy.survivesRouter = values.survivesRouter;
        copy.authority = values.authority;
        copy.spectators = values.spectators;
        copy.maxMessageBytes = values.maxMessageBytes;
        copy.maxLagBytes = values.maxLagBytes;
        copy.ownerGraceMillis = values.ownerGraceMillis;
        copy.password = values.password;
        copy.properties = values.properties;
        change.accept(copy);
        return new SessionOptions(name, copy);
    }
}
