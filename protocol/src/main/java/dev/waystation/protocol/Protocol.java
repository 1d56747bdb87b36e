package dev.waystation.protocol;

/** The numbers of the wire protocol that a game can run into. Text is measured in bytes of UTF-8. */
public final class Protocol {
    /** The TCP port of a router, and the UDP port of discovery, unless set otherwise. */
    public static final int DEFAULT_PORT = 47_800;

    /** The largest message that the protocol can carry. */
    public static final int MAX_PAYLOAD_BYTES = 16_777_184;

    /** The largest message that orion2re's own router delivers. It accepts larger ones and drops them. */
    public static final int STOCK_MAX_PAYLOAD_BYTES = 4_177_867;

    /** The longest player name, host name, build, router id or router name. */
    public static final int MAX_NAME_BYTES = 63;

    /** The longest session name. */
    public static final int MAX_SESSION_NAME_BYTES = 127;

    /** The longest reason for removing a member. */
    public static final int MAX_REASON_BYTES = 1024;

    /** The longest password of a session. */
    public static final int MAX_PASSWORD_BYTES = 255;

    /** The most properties that a session or a member can have. */
    public static final int MAX_PROPERTIES = 16;

    /** How long all their keys and values can be together. A key is as long as a name at most. */
    public static final int MAX_PROPERTY_BYTES = 1024;

    /** The longest key of a shared map, whose name is as long as any other at most. */
    public static final int MAX_KEY_BYTES = 255;

    /** The most that one write or transaction can take on the wire, its keys and values together. */
    public static final int MAX_TRANSACTION_BYTES = 1 << 20;

    /** The longest id of an account. */
    public static final int MAX_ACCOUNT_BYTES = 255;

    /** The most sessions on one page of a list. */
    public static final int MAX_PAGE_SESSIONS = 4096;

    /** The most seats that a session can have. */
    public static final int MAX_SEATS = 0xFFFF;

    /** The highest network id. The lowest is 1. */
    public static final int MAX_NETWORK_ID = 0x7FFD;

    private Protocol() {}
}
