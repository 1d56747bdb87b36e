package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.SessionListing;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;

/** A {@link SessionListing}, for scripts. */
public final class JsListing {
    final SessionListing listing;

    JsListing(SessionListing listing) {
        this.listing = listing;
    }

    @JSExport
    @JSProperty
    public double getId() {
        return (double) Integer.toUnsignedLong(listing.id());
    }

    @JSExport
    @JSProperty
    public String getName() {
        return listing.name();
    }

    @JSExport
    @JSProperty
    public String getHostedBy() {
        return listing.hostedBy();
    }

    @JSExport
    @JSProperty
    public int getPlayers() {
        return listing.players();
    }

    @JSExport
    @JSProperty
    public int getSeats() {
        return listing.seats();
    }

    @JSExport
    @JSProperty
    public boolean getHasPassword() {
        return listing.hasPassword();
    }

    @JSExport
    @JSProperty
    public JSObject getProperties() {
        return Js.object(listing.properties());
    }
}
