package dev.waystation.router.client;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.ArrayList;
import java.util.List;

/** An answer to FIND, from one router or from a fleet. Each listing names the router on which its session lives. */
record Listings(List<SessionListing> sessions, SecretBytes next, int wireSize) {
    static Listings read(RouterMessage answer, RouterAddress asked) throws PayloadException {
        List<SessionListing> sessions = new ArrayList<>();
        int size = 0;
        if (answer instanceof FleetMessage.Page page) {
            for (FleetMessage.Located located : page.sessions()) {
                sessions.add(new SessionListing(Itinerary.choose(located.router(), asked), located.session()));
                size += located.wireSize();
            }
            return new Listings(sessions, page.next(), size);
        }
        LobbyMessage.Page page = PendingRequests.expect(LobbyMessage.Page.class, answer);
        for (Listing listing : page.sessions()) {
            sessions.add(new SessionListing(asked, listing));
            size += listing.wireSize();
        }
        return new Listings(sessions, page.next(), size);
    }
}
