package dev.waystation.protocol.internal.message;

import org.jspecify.annotations.Nullable;

/** Why a router refused a request. */
public enum ErrorCode {
    INVALID_MESSAGE(1),
    NOT_REGISTERED(2),
    ALREADY_REGISTERED(3),
    ALREADY_IN_SESSION(4),
    NOT_IN_SESSION(5),
    SESSION_NOT_FOUND(6),
    SESSION_FULL(7),
    PERMISSION_DENIED(8),
    TARGET_NOT_FOUND(9),
    BUILD_MISMATCH(10),
    SESSION_CLOSED(11),
    ROUTER_FULL(12),

    WRONG_ACCESS_KEY(13),
    SEAT_LOST(14),
    TOO_MANY_GUESSES(16),
    WRONG_PASSWORD(17),
    BANNED(18),
    STORE_FULL(19),
    NEEDS_ACCOUNT(20),
    NOT_ADMITTED(21);

    private final int code;

    ErrorCode(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    /** Returns null for a code that only a later router knows. */
    public static @Nullable ErrorCode of(int code) {
        for (ErrorCode error : values()) {
            if (error.code == code) {
                return error;
            }
        }
        return null;
    }
}
