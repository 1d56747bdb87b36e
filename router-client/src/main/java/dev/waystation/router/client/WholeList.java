package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches every session that passes a filter: page after page, or a stock router's one list. */
final class WholeList implements PendingRequests.Answer<List<SessionListing>> {
    /** What a page counts as at least, so that empty ones cannot go on for ever. */
    private static final int MIN_PAGE_BYTES = 4096;

    private final Link link;
    private final Request<List<SessionListing>> request;
    private final LobbyRequest.Find query;
    private final int maxBytes;
    private final List<SessionListing> found = new ArrayList<>();
    private int bytes;

    /** An empty build stands for any. */
    WholeList(Link link, Request<List<SessionListing>> request, WireString build, PropertySet wanted, int maxBytes) {
        this.link = link;
        this.request = request;
        this.query = new LobbyRequest.Find(build, wanted, Protocol.MAX_PAGE_SESSIONS, SecretBytes.EMPTY);
        this.maxBytes = maxBytes;
    }

    ClientMessage firstRequest(Greeting router) throws RouterException {
        return router.grants(Feature.LOBBY) || !query.wanted().isEmpty()
                ? router.requireLobby("properties", query)
                : new ClientMessage.ListSessions();
    }

    @Override
    public @Nullable List<SessionListing> read(RouterMessage answer) throws PayloadException {
        RouterAddress address = link.address();
        if (answer instanceof RouterMessage.SessionList list) {
            list.sessions().stream()
                    .filter(info -> query.build().isEmpty() || query.build().equals(info.build()))
                    .forEach(info -> found.add(new SessionListing(address, Listing.stock(info))));
            return List.copyOf(found);
        }
        Listings page = Listings.read(answer, address);
        bytes += Math.max(MIN_PAGE_BYTES, page.wireSize());
        if (bytes > maxBytes) {
            throw new PayloadException("a list of " + bytes + " bytes is over the limit of " + maxBytes);
        }
        found.addAll(page.sessions());
        if (page.next().isEmpty() || request.isDone()) {
            return List.copyOf(found);
        }
        link.ask(request, query.from(page.next()), this);
        return null;
    }
}
