package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.internal.transport.TransportLink;
import dev.waystation.relay.transport.internal.wire.Login;
import org.jspecify.annotations.Nullable;

/** One login, from its proof until the player leaves, is replaced or is dropped. Guarded by the registry's lock. */
final class PlayerSession {
    final String owner;
    final MemberConnection connection;
    final IdleTracker idle;

    /** The id of the player's link, which is the same each time that it connects. */
    final long linkId;

    /** False for a player of 0.1.0, who can read only the messages of that version. */
    final boolean readsLevel2;

    final Downlink downlink = new Downlink();
    final LedgerWorker.Work work = new LedgerWorker.Work();

    /** False once the router has given up on a connection that went quiet. */
    boolean connected = true;

    /** Set once the relay's hub has accepted a hello, together with the link that takes the player's reports. */
    PresenceTable.@Nullable Row row;

    @Nullable
    TransportLink link;

    /** A report that overtook the answer to the hello. */
    @Nullable
    CraftReport early;

    long batchSentAt;

    /** How long the last batch took to be acknowledged. */
    long roundTripNanos = Long.MAX_VALUE;

    PlayerSession(String owner, MemberConnection connection, Login.Proof proof, long now) {
        this.linkId = proof.link();
        this.readsLevel2 = proof.level() >= Login.LEVEL;
        this.owner = owner;
        this.connection = connection;
        this.idle = new IdleTracker(now);
        this.batchSentAt = now;
    }
}
