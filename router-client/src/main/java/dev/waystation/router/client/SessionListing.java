package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.SessionInfo;
import java.util.ArrayList;
import java.util.List;

/**
 * A session as a router described it at one moment: all that is needed to {@linkplain Multiplayer#join(SessionListing)
 * join} it.
 *
 * @param id unique on its router; any of the 32 bits may be set
 * @param build the game and version that made it, which a joiner's must equal
 */
public record SessionListing(
        RouterAddress router, int id, String name, String hostName, int players, int seats, String build) {
    /** More than a listing takes in memory, for the bound on waiting events. */
    static final int BYTES = 768;

    static SessionListing of(RouterAddress router, SessionInfo info) {
        return new SessionListing(
                router,
                info.id(),
                info.name().text(),
                info.hostName().text(),
                info.players(),
                info.seats(),
                info.build().text());
    }

    static List<SessionListing> of(RouterAddress router, List<SessionInfo> infos) {
        List<SessionListing> listings = new ArrayList<>();
        infos.forEach(info -> listings.add(of(router, info)));
        return List.copyOf(listings);
    }

    /** Safe for a log or a terminal. */
    @Override
    public String toString() {
        return Printable.quote(name) + " (" + players + "/" + seats + ") at " + router;
    }
}
