package dev.waystation.protocol.internal.frame;

import dev.waystation.protocol.internal.wire.FramingException;
import org.jspecify.annotations.Nullable;

/** What a frame holds. */
public enum FrameType {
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
    REMOVE_MEMBER(23),

    PULSE(0x100, Feature.HEARTBEATS),
    TICKET(0x101, Feature.RESUME),
    RESUME(0x102, Feature.RESUME),
    REJOIN(0x103, Feature.RESUME),
    ACCESS(0x104, Feature.ACCESS_KEY),
    PUBLIC_ADDRESSES(0x105, Feature.PUBLIC_ADDRESSES),

    CREATE(0x110, Feature.LOBBY),
    ENTER(0x111, Feature.LOBBY),
    QUICK_MATCH(0x112, Feature.LOBBY),
    SEATED(0x113, Feature.LOBBY),
    FIND(0x114, Feature.LOBBY),
    PAGE(0x115, Feature.LOBBY),
    ASK_NONCE(0x116, Feature.LOBBY),
    NONCE(0x117, Feature.LOBBY),
    SET_SESSION_PROPERTIES(0x118, Feature.LOBBY),
    SESSION_PROPERTIES(0x119, Feature.LOBBY),
    SET_MEMBER_PROPERTIES(0x11A, Feature.LOBBY),
    MEMBER_PROPERTIES(0x11B, Feature.LOBBY),
    BAN(0x11C, Feature.LOBBY),
    UNSEATED(0x11D, Feature.LOBBY),
    HAND_OVER(0x11E, Feature.LOBBY),
    OWNER_CHANGED(0x11F, Feature.LOBBY),
    ARRIVED(0x120, Feature.LOBBY),
    DEPARTED(0x121, Feature.LOBBY),
    PRESENCE(0x122, Feature.LOBBY),

    ENTRY_OPTIONS(0x150, Feature.SHARED_STATE),
    SESSION_DETAILS(0x151, Feature.SHARED_STATE),
    MEMBER_DETAILS(0x152, Feature.SHARED_STATE),
    SIGN_IN(0x153, Feature.SHARED_STATE),
    YOUR_SEAT(0x154, Feature.SHARED_STATE),
    APPLICANT(0x155, Feature.SHARED_STATE),
    ADMIT(0x156, Feature.SHARED_STATE),
    RECIPIENTS(0x157, Feature.SHARED_STATE),
    SEND_TO_LIST(0x158, Feature.SHARED_STATE),
    TRANSACT(0x159, Feature.SHARED_STATE),
    OUTCOME(0x15A, Feature.SHARED_STATE),
    CHANGES(0x15B, Feature.SHARED_STATE),

    SURVIVE(0x160, Feature.SURVIVAL),
    SURVIVING(0x161, Feature.SURVIVAL),
    EVENT(0x162, Feature.SURVIVAL),
    STANDBY(0x163, Feature.SURVIVAL),
    WAIT(0x164, Feature.SURVIVAL),
    PROPOSE(0x165, Feature.SURVIVAL),
    REPORT(0x166, Feature.SURVIVAL),
    WITHDRAW(0x167, Feature.SURVIVAL),
    MOVED(0x168, Feature.SURVIVAL),

    REDIRECT(0x140, Feature.FLEET),
    FLEET_PAGE(0x141, Feature.FLEET),
    HOME(0x142, Feature.FLEET),

    LANE_OPEN(0x180, Feature.DATAGRAMS),
    LANE_OFFER(0x181, Feature.DATAGRAMS),
    LANE_VALUES(0x182, Feature.DATAGRAMS),
    LANE_PING(0x183, Feature.DATAGRAMS),
    LANE_PONG(0x184, Feature.DATAGRAMS);

    private static final int CODES = 0x190;

    private static final @Nullable FrameType[] BY_CODE = new FrameType[CODES];

    static {
        for (FrameType kind : values()) {
            BY_CODE[kind.code] = kind;
        }
    }

    private final int code;
    private final @Nullable Feature feature;

    FrameType(int code) {
        this(code, null);
    }

    FrameType(int code, @Nullable Feature feature) {
        this.code = code;
        this.feature = feature;
    }

    /** The feature that this kind belongs to, or null for one of the base protocol. */
    public @Nullable Feature feature() {
        return feature;
    }

    /** To a connection that was not granted its feature, a kind is as unknown as any other number. */
    public void requireGranted(int features) throws FramingException {
        if (feature != null && !feature.isIn(features)) {
            throw unknown(code);
        }
    }

    public int code() {
        return code;
    }

    static FrameType of(int code) throws FramingException {
        FrameType kind = code < BY_CODE.length ? BY_CODE[code] : null;
        if (kind == null) {
            throw unknown(code);
        }
        return kind;
    }

    private static FramingException unknown(int code) {
        return new FramingException("unknown message kind " + code);
    }
}
