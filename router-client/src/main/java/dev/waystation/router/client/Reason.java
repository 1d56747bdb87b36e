package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a connection closed or a request failed. Immutable. */
public final class Reason {
    /** What a game can act on. Later versions may add kinds, so a {@code switch} needs a default. */
    public enum Kind {
        /** This game left, and the router has everything that it sent. */
        LEFT,
        /** This game gave up before the answer came. */
        CANCELLED,
        /** The owner removed this player. The message is the owner's reason, word for word. */
        REMOVED,
        /** The owner ended the session. */
        SESSION_ENDED,
        /** Someone with the key of the session's lasting code opened a new session under it. */
        SESSION_REPLACED,
        SESSION_NOT_FOUND,
        SESSION_FULL,
        SESSION_LOCKED,
        /** The session has a password, and this game gave another, or none. */
        WRONG_PASSWORD,
        /** Too many wrong codes, passwords or keys have come from this address. The message says how long to wait. */
        TOO_MANY_GUESSES,
        /** The owner banned this player, or its address, for as long as the session lasts. */
        BANNED,
        /** The router is private and this game lacks its access key, or it does not serve this address. */
        ACCESS_DENIED,
        /** The ticket is of no use: the grace has run out, or the player is no longer in that session. */
        SEAT_LOST,
        /** The router lacks a feature that was asked for, as a stock router lacks passwords. Nothing was done. */
        UNSUPPORTED,
        /** The session was made by another game, or by another version of this one. */
        BUILD_MISMATCH,
        /** Only the owner may do that, and not to itself. */
        NOT_ALLOWED,
        NO_SUCH_MEMBER,
        /** The router refused for a reason that has no kind here. */
        REFUSED,
        /** The router is at one of its limits. */
        ROUTER_FULL,
        /** This game fell so far behind in reading that the router removed it. */
        TOO_SLOW,
        /** The router was stopped, and said so. */
        ROUTER_STOPPED,
        /** The connection broke, or the router went away without a word, and the link could not be resumed. */
        ROUTER_LOST,
        /** No connection could be made. */
        UNREACHABLE,
        /** The router's certificate is not the pinned one, is not trusted, is out of date or names another host. */
        UNTRUSTED,
        /** The embedded router could not start; the {@linkplain Reason#cause cause} says why. */
        CANNOT_HOST,
        /** The router did not answer in time. After leaving, it means that the last messages may not have arrived. */
        TIMED_OUT,
        /** One side sent what the other cannot read. */
        PROTOCOL_ERROR
    }

    private final Kind kind;
    private final String message;
    private final @Nullable Exception cause;

    Reason(Kind kind, String message) {
        this(kind, message, null);
    }

    Reason(Kind kind, String message, @Nullable Exception cause) {
        this.kind = kind;
        this.message = message;
        this.cause = cause;
    }

    static Reason left() {
        return new Reason(Kind.LEFT, "you left");
    }

    static Reason cancelled() {
        return new Reason(Kind.CANCELLED, "cancelled");
    }

    static Reason of(RouterMessage.Failure failure) {
        Farewell farewell = Farewell.of(failure);
        return new Reason(
                farewell == null ? kindOf(ErrorCode.of(failure.code())) : kindOf(farewell),
                failure.wording().text());
    }

    static Reason of(LobbyMessage.Unseated unseated) {
        boolean banned = unseated.cause() == LobbyMessage.Unseated.Cause.BANNED;
        return new Reason(
                banned ? Kind.BANNED : Kind.SESSION_REPLACED, unseated.reason().text());
    }

    private static Kind kindOf(Farewell farewell) {
        return switch (farewell) {
            case PROTOCOL_ERROR -> Kind.PROTOCOL_ERROR;
            case ROUTER_FULL -> Kind.ROUTER_FULL;
            case ACCESS_DENIED -> Kind.ACCESS_DENIED;
            case TOO_SLOW -> Kind.TOO_SLOW;
            case TIMED_OUT -> Kind.ROUTER_LOST;
            case NO_SEAT -> Kind.SEAT_LOST;
            case ROUTER_STOPPING -> Kind.ROUTER_STOPPED;
        };
    }

    private static Kind kindOf(@Nullable ErrorCode code) {
        if (code == null) {
            return Kind.REFUSED;
        }
        return switch (code) {
            case INVALID_MESSAGE -> Kind.PROTOCOL_ERROR;
            case SESSION_NOT_FOUND -> Kind.SESSION_NOT_FOUND;
            case SESSION_FULL -> Kind.SESSION_FULL;
            case SESSION_CLOSED -> Kind.SESSION_LOCKED;
            case BUILD_MISMATCH -> Kind.BUILD_MISMATCH;
            case PERMISSION_DENIED -> Kind.NOT_ALLOWED;
            case TARGET_NOT_FOUND -> Kind.NO_SUCH_MEMBER;
            case ROUTER_FULL -> Kind.ROUTER_FULL;
            case WRONG_ACCESS_KEY -> Kind.ACCESS_DENIED;
            case SEAT_LOST -> Kind.SEAT_LOST;
            case TOO_MANY_GUESSES -> Kind.TOO_MANY_GUESSES;
            case WRONG_PASSWORD -> Kind.WRONG_PASSWORD;
            case BANNED -> Kind.BANNED;
            case NOT_REGISTERED, ALREADY_REGISTERED, ALREADY_IN_SESSION, NOT_IN_SESSION -> Kind.REFUSED;
        };
    }

    public Kind kind() {
        return kind;
    }

    /** Words for the player. They may come from the network, so use {@link #toString} for a log or a terminal. */
    public String message() {
        return message;
    }

    /** The local failure behind it, if there was one. */
    public Optional<Exception> cause() {
        return Optional.ofNullable(cause);
    }

    /** The message, with control characters escaped. */
    @Override
    public String toString() {
        return Printable.escape(message);
    }
}
