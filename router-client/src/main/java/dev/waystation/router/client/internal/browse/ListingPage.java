package dev.waystation.router.client.internal.browse;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.link.PendingRequests;
import dev.waystation.router.client.internal.link.RoutePlanner;
import java.util.ArrayList;
import java.util.List;

/** An answer to FIND, from one router or from a fleet. Each listing names the router on which its session lives. */
public record ListingPage(List<SessionListing> sessions, SecretBytes next, int wireSize) {
    public static ListingPage read(RouterMessage answer, RouterAddress asked) throws PayloadException {
        List<SessionListing> sessions = new ArrayList<>();
        int size = 0;
        if (answer instanceof FleetMessage.Page page) {
            for (FleetMessage.Located located : page.sessions()) {
                sessions.add(ApiAccess.get().listing(RoutePlanner.choose(located.router(), asked), located.session()));
                size += located.wireSize();
            }
            return new ListingPage(sessions, page.next(), size);
        }
        LobbyMessage.Page page = PendingRequests.expect(LobbyMessage.Page.class, answer);
        for (Listing listing : page.sessions()) {
            sessions.add(ApiAccess.get().listing(asked, listing));
            size += listing.wireSize();
        }
        return new ListingPage(sessions, page.next(), size);
    }
}
