package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import org.jspecify.annotations.Nullable;

/** The promise to wait for a player whose connection breaks. */
public final class HeldSeat {
    public final PlayerLink link;
    public final SeatHeld secrets;

    private int attempt;

    /** Tells a ticket that an earlier router gave out for this seat. */
    @Nullable
    Token verifier;

    HeldSeat(PlayerLink link, SeatHeld secrets, int attempt) {
        this.link = link;
        this.secrets = secrets;
        this.attempt = attempt;
    }

    /** The number of the attempt that resumed last. */
    public int attempt() {
        return attempt;
    }

    void setAttempt(int attempt) {
        this.attempt = attempt;
    }
}
