package dev.waystation.router.client;

import dev.waystation.protocol.internal.frame.WireString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One short visit to a router, to fetch its list of sessions. */
final class RouterQuery implements Link.Role {
    /** Is told once, with no lock held. */
    interface Outcome {
        void onListed(Greeting greeting, List<SessionListing> sessions);

        void onFailed(Reason reason);
    }

    private final Settings settings;
    private final Link link;
    private final Request<List<SessionListing>> list;
    private final WholeList pages;
    private final Outcome outcome;
    private @Nullable Greeting greeting;

    RouterQuery(Settings settings, RouterAddress address, BrowseOptions options, Outcome outcome) {
        Mailbox<Void> unused = settings.newMailbox();
        this.settings = settings;
        this.link = new Link(settings, Destination.remote(address), unused, this);
        this.list = new Request<>("list the sessions", unused);
        WireString build = options.allBuilds ? SessionQuery.ANY_BUILD : settings.build();
        this.pages = new WholeList(link, list, build, options.wanted, settings.maxIncomingBytes());
        this.outcome = outcome;
    }

    void start() {
        link.start();
    }

    void cancel() {
        link.finish(Reason.cancelled());
    }

    /** The link is never marked as opened, so its opening deadline covers the list too. */
    @Override
    public void onWelcome(Greeting greeting) {
        this.greeting = greeting;
        try {
            link.ask(list, pages.firstRequest(greeting), pages);
        } catch (RouterException unsupported) {
            link.finish(unsupported.reason());
        }
    }

    @Override
    public void onRequestDone(Request<?> request) {
        link.finish(request.failure().orElseGet(Reason::left));
    }

    @Override
    public void onClosed(Reason reason) {
        Greeting router = greeting;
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
