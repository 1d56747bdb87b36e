package dev.waystation.router.client;

import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.RouterMessage;
import dev.waystation.protocol.internal.SessionInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One short visit to a router, to fetch its list of sessions. */
final class RouterQuery implements Link.Role {
    /** Is told once, with no lock held. */
    interface Outcome {
        void onListed(Greeting greeting, List<SessionInfo> sessions);

        void onFailed(Reason reason);
    }

    private final Settings settings;
    private final Link link;
    private final Request<List<SessionInfo>> list;
    private final Outcome outcome;
    private @Nullable Greeting greeting;

    RouterQuery(Settings settings, RouterAddress address, Outcome outcome) {
        Mailbox<Void> unused = settings.newMailbox();
        this.settings = settings;
        this.link = new Link(settings, Destination.remote(address), unused, this);
        this.list = new Request<>("list the sessions", unused);
        this.outcome = outcome;
    }

    void start() {
        synchronized (link) {
            link.start();
            link.ask(
                    list,
                    new ClientMessage.ListSessions(),
                    answer -> PendingRequests.expect(RouterMessage.SessionList.class, answer)
                            .sessions());
        }
    }

    void cancel() {
        link.finish(Reason.cancelled());
    }

    /** The link is never marked as opened, so its opening deadline covers the list too. */
    @Override
    public void onWelcome(Greeting greeting) {
        this.greeting = greeting;
    }

    @Override
    public void onRequestDone(Request<?> request) {
        link.finish(request.failure().orElseGet(Reason::left));
    }

    @Override
    public void onClosed(Reason reason) {
        Greeting router = greeting;
        List<SessionInfo> sessions = list.result().orElse(null);
        // The browser calls links with its own lock held, so it must not be called with a link's.
        settings.platform().handOff(() -> {
            if (sessions == null) {
                outcome.onFailed(reason);
            } else if (router == null) {
                outcome.onFailed(new Reason(Reason.Kind.PROTOCOL_ERROR, "the router answered without a WELCOME"));
            } else {
                outcome.onListed(router, sessions);
            }
        });
    }
}
