package dev.waystation.router.client.internal.api;

import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Reason.Kind;
import dev.waystation.router.client.RouterException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes reasons, from words of our own or from what a router said. */
public final class Reasons {
    private Reasons() {}

    public static Reason of(Kind kind, String message) {
        return of(kind, message, null);
    }

    public static Reason of(Kind kind, String message, @Nullable Exception cause) {
        return ApiAccess.get().reason(kind, message, cause);
    }

    public static RouterException exception(Reason reason) {
        return ApiAccess.get().exception(reason);
    }

    public static Reason left() {
        return of(Kind.LEFT, "you left");
    }

    public static Reason cancelled() {
        return of(Kind.CANCELLED, "cancelled");
    }

    public static Reason of(RouterMessage.Failure failure) {
        Farewell farewell = Farewell.of(failure);
        return of(
                farewell == null ? kindOf(ErrorCode.of(failure.code())) : kindOf(farewell),
                failure.wording().text());
    }

    public static Reason of(LobbyMessage.Unseated unseated) {
        boolean banned = unseated.cause() == LobbyMessage.Unseated.Cause.BANNED;
        return of(
                banned ? Kind.BANNED : Kind.SESSION_REPLACED, unseated.reason().text());
    }

    public static Reason cannotHost(Throwable problem) {
        Exception cause = problem instanceof Exception exception ? exception : new IOException(problem);
        return of(Kind.CANNOT_HOST, "cannot host: " + describe(cause), cause);
    }

    public static String describe(Throwable problem) {
        return Objects.requireNonNullElse(problem.getMessage(), problem.toString());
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
            case STORE_FULL -> Kind.STORE_FULL;
            case NOT_ADMITTED -> Kind.NOT_ADMITTED;
            case WRONG_ACCESS_KEY, NEEDS_ACCOUNT -> Kind.ACCESS_DENIED;
            case SEAT_LOST -> Kind.SEAT_LOST;
            case TOO_MANY_GUESSES -> Kind.TOO_MANY_GUESSES;
            case WRONG_PASSWORD -> Kind.WRONG_PASSWORD;
            case BANNED -> Kind.BANNED;
            case NOT_REGISTERED, ALREADY_REGISTERED, ALREADY_IN_SESSION, NOT_IN_SESSION -> Kind.REFUSED;
        };
    }
}
