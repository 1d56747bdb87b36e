package dev.waystation.router.client.internal.browse;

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
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.link.PendingRequests;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches every session that passes a filter: page after page, or a stock router's one list. */
public final class ListFetcher implements PendingRequests.Answer<List<SessionListing>> {
    /** What a page counts as at least, so that empty ones cannot go on for ever. */
    private static final int MIN_PAGE_BYTES = 4096;

    private final ResumableLink link;
    private final Promise<List<SessionListing>> request;
    private final LobbyRequest.Find query;
    private final int maxBytes;
    private final List<SessionListing> found = new ArrayList<>();
    private int bytes;

    /** An empty build stands for any. */
    public ListFetcher(
            ResumableLink link,
            Promise<List<SessionListing>> request,
            WireString build,
            PropertySet wanted,
            int maxBytes) {
        this.link = link;
        this.request = request;
        this.query = new LobbyRequest.Find(build, wanted, Protocol.MAX_PAGE_SESSIONS, SecretBytes.EMPTY);
        this.maxBytes = maxBytes;
    }

    public ClientMessage firstRequest(RouterInfo router) throws RouterException {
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
                    .forEach(info -> found.add(ApiAccess.get().listing(address, Listing.stock(info))));
            return List.copyOf(found);
        }
        ListingPage page = ListingPage.read(answer, address);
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
