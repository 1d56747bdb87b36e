package dev.waystation.protocol.internal;

import org.jspecify.annotations.Nullable;

/** What a frame holds. */
public enum Kind {
    HELLO(1),
    WELCOME(2),
    REGISTER_SESSION(3),
    SESSION_REGISTERED(4),
    UNREGISTER_SESSION(5),
    LIST_SESSIONS(6),
    SESSION_LIST(7),
    JOIN_SESSION(8),
    JOINED_SESSION(9),
    LEAVE_SESSION(10),
    LEFT_SESSION(11),
    SEND_TO(12),
    SEND_BROADCAST(13),
    GAME_DATA(14),
    OK(16),
    ERROR(17),
    SET_SESSION_OPEN(18),
    MEMBER_LIST(19),
    MEMBER_JOINED(20),
    MEMBER_LEFT(21),
    SESSION_CLOSED(22),
    REMOVE_MEMBER(23);

    private static final @Nullable Kind[] BY_CODE = new Kind[REMOVE_MEMBER.code + 1];

    static {
        for (Kind kind : values()) {
            BY_CODE[kind.code] = kind;
        }
    }

    private final int code;

    Kind(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    static Kind of(int code) throws FramingException {
        Kind kind = code < BY_CODE.length ? BY_CODE[code] : null;
        if (kind == null) {
            throw new FramingException("unknown message kind " + code);
        }
        return kind;
    }
}
