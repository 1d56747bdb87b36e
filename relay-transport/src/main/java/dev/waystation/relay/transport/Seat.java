package dev.waystation.relay.transport;

import dev.waystation.relay.internal.transport.TransportLink;
import dev.waystation.protocol.relay.CraftReport;
import org.jspecify.annotations.Nullable;

/** One login, from its proof until the player leaves, is replaced or is dropped. Guarded by the switchboard's lock. */
final class Seat {
    final String owner;
    final Caller caller;
    final Silence silence;
    final Feed feed = new Feed();
    final Clerk.Tray tray = new Clerk.Tray();

    /** False once the router has given up on a connection that went quiet. */
    boolean connected = true;

    /** Set once the relay's hub has accepted a hello, together with the link that takes the player's reports. */
    Board.@Nullable Row row;

    @Nullable
    TransportLink link;

    /** A report that overtook the answer to the hello. */
    @Nullable
    CraftReport early;

    long batchSentAt;

    Seat(String owner, Caller caller, long now) {
        this.owner = owner;
        this.caller = caller;
        this.silence = new Silence(now);
        this.batchSentAt = now;
    }
}
