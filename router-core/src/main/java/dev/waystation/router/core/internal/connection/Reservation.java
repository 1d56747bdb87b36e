package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.router.core.internal.session.Player;

/** The promise to wait for a player whose connection breaks. */
public final class Reservation {
    public final Player player;
    public final SeatHeld terms;

    /** The number of the attempt that resumed last. */
    public int attempt;

    public Reservation(Player player, SeatHeld terms) {
        this.player = player;
        this.terms = terms;
    }
}
