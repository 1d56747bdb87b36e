/** Where a craft changes hands on the player's side, and what a save holds of that. It uses {@code session}, and the move ids of {@code ledger}. */
@NullMarked
package dev.waystation.relay.internal.custody;

import org.jspecify.annotations.NullMarked;
