package dev.waystation.router.client.internal.link;

/** What a link that is down knows of its router. */
public enum Outage {
    /** It will probably be reached again in a moment, or has said that it is restarting. */
    BRIEF,

    /** It may be gone, or this end's own line may be. */
    LASTING,

    /** It has shown that it is gone, or the grace is over. */
    CERTAIN
}
