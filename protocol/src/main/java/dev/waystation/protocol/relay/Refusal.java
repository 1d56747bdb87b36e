package dev.waystation.protocol.relay;

import java.util.Objects;

/** Why a request changed nothing: a cause for the game and words for the player. */
public record Refusal(Cause cause, String words) {
    public static final int MAX_WORDS_CHARS = 2048;

    public Refusal {
        Objects.requireNonNull(cause, "cause");
        Checks.atMost("words", words.length(), MAX_WORDS_CHARS, "characters");
    }

    /** The causes. */
    public enum Cause {
        ENGAGED,
        LATCHED,
        OWN_CRAFT,
        UNKNOWN_PLAYER,
        TOO_MANY_DOCKS,
        NO_DOCK,
        NO_STACK,
        GUEST_ABSENT,
        NOT_RIDING,
        OWNER_PRESENT,
        NO_COMPOSITE,
        STACK_MISSING,
        /** The world was loaded from a save older than its last hand-over. */
        STALE_SAVE,
        /** The hub could not write its ledger. Asking again is safe. */
        STORAGE_FAILED,
        /** Earlier requests are still waiting for the hub. */
        BUSY,
        /** The link has ended, so the outcome is unknown. */
        CLOSED
    }
}
