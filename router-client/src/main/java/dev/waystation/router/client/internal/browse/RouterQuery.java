package dev.waystation.router.client.internal.browse;

import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.LinkListener;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One short visit to a router, to fetch its list of sessions. */
public final class RouterQuery implements LinkListener {
    /** Is told once, with no lock held. */
    public interface Outcome {
        void onListed(RouterInfo routerInfo, List<SessionListing> sessions);

        void onFailed(Reason reason);
    }

    private final ClientSettings settings;
    private final ResumableLink link;
    private final Promise<List<SessionListing>> list;
    private final ListFetcher pages;
    private final Outcome outcome;
    private @Nullable RouterInfo routerInfo;

    public RouterQuery(
            ClientSettings settings, RouterAddress address, WireString build, PropertySet wanted, Outcome outcome) {
        EventQueue<Void> unused = settings.newEventQueue();
        this.settings = settings;
        this.link = new ResumableLink(settings, Destination.remote(address), unused, this);
        this.list = new Promise<>("list the sessions", unused);
        this.pages = new ListFetcher(link, list, build, wanted, settings.maxIncomingBytes());
        this.outcome = outcome;
    }

    public void start() {
        link.start();
    }

    public void cancel() {
        link.finish(Reasons.cancelled());
    }

    /** The link is never marked as opened, so its opening deadline covers the list too. */
    @Override
    public void onWelcome(RouterInfo routerInfo) {
        this.routerInfo = routerInfo;
        try {
            link.ask(list, pages.firstRequest(routerInfo), pages);
        } catch (RouterException unsupported) {
            link.finish(unsupported.reason());
        }
    }

    @Override
    public void onRequestDone(Request<?> request) {
        link.finish(request.failure().orElseGet(Reasons::left));
    }

    @Override
    public void onClosed(Reason reason) {
        RouterInfo router = routerInfo;
        List<SessionListing> sessions = list.result().orElse(null);
        // The browser calls links with its own lock held, so it must not be called with a link's.
        settings.platform().handOff(() -> {
            if (sessions == null || router == null) {
                outcome.onFailed(reason);
            } else {
                outcome.onListed(router, sessions);
            }
        });
    }
}
