package dev.waystation.protocol.internal.message;

/** What has become of the link of a member who keeps its seat. The wire has the ordinal. */
public enum Presence {
    AWAY,
    /** It has missed nothing. */
    BACK,
    /** It came back after a crash, and has missed messages. */
    REJOINED
}
