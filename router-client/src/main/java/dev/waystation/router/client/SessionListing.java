package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.Listing;
import dev.waystation.protocol.internal.SessionInfo;
import java.util.Map;

/**
 * A session as a router described it at one moment: all that is needed to {@linkplain Multiplayer#join(SessionListing)
 * join} it, its password aside.
 *
 * @param id unique on its router; any of the 32 bits may be set
 * @param build the game and version that made it, which a joiner's must equal
 * @param properties what its owner says of it, such as the map; unmodifiable, in the order of the keys
 */
public record SessionListing(
        RouterAddress router,
        int id,
        String name,
        String hostName,
        int players,
        int seats,
        String build,
        boolean hasPassword,
        Map<String, String> properties) {
    /** More than a listing without properties takes in memory. */
    private static final int BYTES = 768;

    static SessionListing of(RouterAddress router, Listing listing) {
        SessionInfo info = listing.info();
        return new SessionListing(
                router,
                info.id(),
                info.name().text(),
                info.hostName().text(),
                info.players(),
                info.seats(),
                info.build().text(),
                listing.hasPassword(),
                listing.properties().toMap());
    }

    /** For the bound on waiting events. */
    int bytes() {
        return BYTES + Attendance.bytesOf(properties);
    }

    /** Safe for a log or a terminal. */
    @Override
    public String toString() {
        return Printable.quote(name) + " (" + players + "/" + seats + ") at " + router;
    }
}
