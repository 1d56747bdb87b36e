package dev.waystation.protocol.internal.message;

/** Why a member is out of its session. The wire has the ordinal, so a new cause goes last. */
public enum LeaveCause {
    /** It said so, or closed its connection in good order. */
    LEFT,
    REMOVED,
    /** It went silent, or its grace ran out. */
    TIMED_OUT,
    TOO_SLOW,
    /** Its connection broke, or the router closed it for another reason. */
    LOST,
    BANNED
}
