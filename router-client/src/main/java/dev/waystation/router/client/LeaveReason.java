package dev.waystation.router.client;

/** Why a member is out of the session. Later versions may add reasons, so a {@code switch} needs a default. */
public enum LeaveReason {
    /** It chose to. */
    LEFT,
    /** By the owner, or by the router's operator. */
    REMOVED,
    BANNED,
    /** It went silent, or was away for longer than the session's grace. */
    TIMED_OUT,
    /** It fell so far behind in reading that the router removed it. */
    TOO_SLOW,
    /** Its connection broke, and its seat was not kept. */
    LOST,
    /** orion2re's router does not say. */
    UNKNOWN
}
