package dev.waystation.relay.internal.transport;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.RelayLink;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What every link from {@link dev.waystation.relay.hub.Hub#connect} also is. It lets a transport pass reports on its network
 * thread while another thread makes the calls, because none of these methods waits for storage.
 */
public interface TransportLink extends RelayLink {
    /** Whether a hello on this link has been accepted, and the link has not ended since. */
    boolean isGreeted();

    /** Stores the player's own report without moving the frontier. Returns false if it is older than their last, or the link has ended. */
    boolean storeReport(CraftReport report);

    /** Moves the frontier, unless it is there already. A transport that distrusts a clock gives an earlier time. */
    void advanceFrontier(Instant time);

    /** The transport has no room for this player's move in that dock, so both its players are told that it waits. */
    void moveDelayed(long dockId);

    /** Whether another player has a report that this link has not polled. */
    boolean hasReport();

    /** The unread report that has waited longest. */
    @Nullable
    CraftReport pollReport();

    /** As {@link #poll}, but it leaves the reports unread. */
    @Nullable
    HubMessage pollExceptReports();
}
