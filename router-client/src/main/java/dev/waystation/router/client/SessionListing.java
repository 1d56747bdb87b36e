package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.router.client.internal.session.MemberTracker;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session as a router described it at one moment: all that is needed to {@linkplain Multiplayer#join(SessionListing)
 * join} it, its password aside. Immutable. Its texts come from the network.
 */
public final class SessionListing {
    /** More than a listing without properties takes in memory. */
    private static final int BYTES = 768;

    private final RouterAddress router;
    private final Listing listing;

    SessionListing(RouterAddress router, Listing listing) {
        this.router = router;
        this.listing = listing;
    }

    public RouterAddress router() {
        return router;
    }

    /** Unique on its router. Any of the 32 bits may be set, so show it with {@link Integer#toUnsignedString(int)}. */
    public int id() {
        return listing.info().id();
    }

    public String name() {
        return listing.info().name().text();
    }

    /** The name of the player who made it. */
    public String hostedBy() {
        return listing.info().hostName().text();
    }

    /** How many of its {@link #seats} are taken. */
    public int players() {
        return listing.info().players();
    }

    public int seats() {
        return listing.info().seats();
    }

    /** The game and version that made it, which a joiner's must equal. */
    public String build() {
        return listing.info().build().text();
    }

    public boolean hasPassword() {
        return listing.hasPassword();
    }

    /** What its owner says of it, such as the map. Unmodifiable, in the order of the keys. */
    public Map<String, String> properties() {
        return listing.properties().toMap();
    }

    /** For the bound on waiting events. */
    int bytes() {
        return BYTES + MemberTracker.bytesOf(properties());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SessionListing that && router.equals(that.router) && listing.equals(that.listing);
    }

    @Override
    public int hashCode() {
        return id();
    }

    /** Safe for a log or a terminal. */
    @Override
    public String toString() {
        return Printable.quote(name()) + " (" + players() + "/" + seats() + ") at " + router;
    }
}
