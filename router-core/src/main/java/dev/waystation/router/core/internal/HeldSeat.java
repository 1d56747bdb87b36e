package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;

/** The promise to wait for a player whose connection breaks. */
final class HeldSeat {
    final Player player;
    final SeatHeld terms;

    /** The number of the attempt that resumed last. */
    int attempt;

    HeldSeat(Player player, SeatHeld terms) {
        this.player = player;
        this.terms = terms;
    }
}
