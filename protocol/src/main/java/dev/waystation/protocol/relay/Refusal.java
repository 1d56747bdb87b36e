package dev.waystation.protocol.relay;

import java.util.Objects;

/** Why a request changed nothing: a cause for the game and a message for the player. */
public record Refusal(Cause cause, String message) {
    public static final int MAX_MESSAGE_CHARS = 2048;

    public Refusal {
        Objects.requireNonNull(cause, "cause");
        Checks.atMost("message", message.length(), MAX_MESSAGE_CHARS, "characters");
    }

    /** The causes. */
    public enum Cause {
        /** One of the two craft is already in a dock. */
        ENGAGED,
        /** The pair has just parted, and must move clear first. */
        LATCHED,
        OWN_CRAFT,
        UNKNOWN_PLAYER,
        TOO_MANY_DOCKS,
        /** There is nothing to undock from, or nothing to call off. */
        NO_DOCK,
        /** The player flies no stack with a guest in it. */
        NO_STACK,
        GUEST_ABSENT,
        NOT_RIDING,
        OWNER_PRESENT,
        /** The record, which was seeded, names no stack. */
        STACK_UNFORMED,
        /** The absent owner left without the stack. */
        STACK_MISSING,
        /** The world was loaded from a save older than its last hand-over. */
        STALE_SAVE,
        /** The hub could not confirm its write, which may yet prove to have landed. Asking again is safe. */
        STORAGE_FAILED,
        /** Earlier requests are still waiting for the hub. */
        BUSY,
        /** The link has ended, so the outcome is unknown. */
        CLOSED,
        /** The save belongs to another player's key, or to another shared world. */
        FOREIGN_SAVE
    }
}
