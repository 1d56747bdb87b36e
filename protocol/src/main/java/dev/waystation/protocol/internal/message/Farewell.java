package dev.waystation.protocol.internal.message;

import org.jspecify.annotations.Nullable;

/**
 * Why a router ends a connection. It says so in a last ERROR with request id 0, whose wording starts with one of these
 * labels: a stock game can show that to its player, and our client reads the reason back from it. A saved state has
 * the ordinal, so a new one goes last.
 */
public enum Farewell {
    PROTOCOL_ERROR(ErrorCode.INVALID_MESSAGE, "protocol error: "),
    ROUTER_FULL(ErrorCode.ROUTER_FULL, "router full: "),
    TOO_SLOW(ErrorCode.ROUTER_FULL, "too slow: "),
    TIMED_OUT(ErrorCode.SEAT_LOST, "timed out: "),
    NO_SEAT(ErrorCode.SEAT_LOST, "no seat: "),
    ACCESS_DENIED(ErrorCode.PERMISSION_DENIED, "access denied: "),
    ROUTER_STOPPING(ErrorCode.SESSION_CLOSED, "router stopping: ");

    /** Follows {@link #NO_SEAT} from a router that has no word of the seat, as against one that took it away. */
    public static final String UNKNOWN_SEAT = "the router holds none for you; it may have been restarted";

    private final ErrorCode code;
    private final String label;

    Farewell(ErrorCode code, String label) {
        this.code = code;
        this.label = label;
    }

    public RouterMessage.Failure message(String detail) {
        return RouterMessage.Failure.of(code, label + detail);
    }

    /** Returns null for the wording of another router. */
    public static @Nullable Farewell of(RouterMessage.Failure failure) {
        String wording = failure.wording().text();
        for (Farewell farewell : values()) {
            if (failure.code() == farewell.code.code() && wording.startsWith(farewell.label)) {
                return farewell;
            }
        }
        return null;
    }
}
