package dev.waystation.protocol.relay;

import java.util.List;
import java.util.Objects;

/**
 * What a player's save says of itself. A hub needs it when its ledger and the save disagree, as after a restored backup.
 *
 * @param newGame the game has yet to be moved to the frontier
 * @param afresh the player gives up their earlier saves for this new game
 * @param moveFloor the last {@link HubMessage.Answer#moveFloor} that the save was given
 * @param lastOmitted the latest move whose dock is no longer listed, or 0
 * @param docks the last move in each recent dock, oldest first, and then any move that is pending
 */
public record SaveManifest(boolean newGame, boolean afresh, long moveFloor, long lastOmitted, List<SavedDock> docks) {
    public static final int MAX_DOCKS = 512;

    public SaveManifest {
        docks = Checks.list("docks", docks, MAX_DOCKS);
    }

    /** A move, and its dock as the world knew it then. */
    public record SavedDock(DockRecord record, long move, Move.Kind kind) {
        public SavedDock {
            Objects.requireNonNull(record, "record");
            Objects.requireNonNull(kind, "kind");
        }
    }
}
