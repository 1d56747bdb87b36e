package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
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
        /** The owner or the router's operator removed this player. The message is their reason, word for word. */
        REMOVED,
        /** The owner or the router's operator ended the session. */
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
        /** The owner banned this player's account or address, for as long as the session lasts. */
        BANNED,
        /** The router is private and this game lacks its access key, it does not serve this address, or it refused the account. */
        ACCESS_DENIED,
        /** The ticket is of no use: the grace has run out, or the player is no longer in that session. */
        SEAT_LOST,
        /** The router lacks a feature that was asked for, as orion2re's router lacks passwords. Nothing was done. */
        UNSUPPORTED,
        /** The session was made by another game, or by another version of this one. */
        BUILD_MISMATCH,
        /** This member's role does not allow that, or the entry is another member's. */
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
        PROTOCOL_ERROR,
        /** The write would take the shared maps past one of the router's bounds. Nothing was changed. */
        STORE_FULL,
        /** Too many writes wait to be sent or answered. This one was not sent; try it again later. */
        QUEUE_FULL,
        /** The owner of a session with authority refused this player. The message is the owner's reason. */
        NOT_ADMITTED
    }

    private final Kind kind;
    private final String message;
    private final @Nullable Exception cause;

    Reason(Kind kind, String message, @Nullable Exception cause) {
        this.kind = kind;
        this.message = message;
        this.cause = cause;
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
