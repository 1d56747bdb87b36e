package dev.waystation.router.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.browse.ListFetcher;
import dev.waystation.router.client.internal.browse.ListingPage;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.DeferredRequests;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.LinkListener;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one router that is in no session, for a screen that keeps a list of sessions fresh. Requests can be
 * made at once, and wait for the connection. Every method is safe from any thread, and only {@link #close} and those
 * named {@code await} block.
 */
public final class RouterConnection extends EventSource<ConnectionListener> {
    private final int maxListBytes;
    private final ResumableLink link;
    private final DeferredRequests deferred;
    private final Promise<String> connected;
    private final Promise<Reason> closed;

    RouterConnection(ClientSettings settings, RouterAddress address) {
        super(settings.newEventQueue());
        this.maxListBytes = settings.maxIncomingBytes();
        Visitor visitor = new Visitor();
        this.link = new ResumableLink(settings, Destination.remote(address), events, visitor);
        this.deferred = new DeferredRequests(link, visitor::onRequestDone);
        this.connected = new Promise<>("connect to " + address, events, () -> link.shutDown(false));
        this.closed = new Promise<>("close", events);
        link.start();
    }

    /** The outcome of connecting, whose result is the router's id. Cancelling it breaks off the attempt. */
    public Request<String> connected() {
        return connected.request();
    }

    /** Completes when the connection has closed, for whatever reason. */
    public Request<Reason> closed() {
        return closed.request();
    }

    /** Asks for all the listed sessions that can be joined now, whatever game made them. */
    @CanIgnoreReturnValue
    public Request<List<SessionListing>> sessions() {
        Promise<List<SessionListing>> request = new Promise<>("list the sessions", events);
        ListFetcher list = new ListFetcher(link, request, SessionQuery.ANY_BUILD, PropertySet.EMPTY, maxListBytes);
        return deferred.ask(request, list::firstRequest, list);
    }

    /** Asks for one page of them, filtered by the router. On orion2re's router it fails as {@link Reason.Kind#UNSUPPORTED}. */
    @CanIgnoreReturnValue
    public Request<SessionPage> sessions(SessionQuery query) {
        return deferred.ask(
                new Promise<>("list a page of sessions", events),
                router -> router.requireLobby("filtered and paged lists", query.find),
                answer -> new SessionPage(query, ListingPage.read(answer, link.address())));
    }

    /** Measures the time from this call to the router's answer, so call it once {@link #connected}. */
    @CanIgnoreReturnValue
    public Request<Duration> ping() {
        long start = events.platform.nanoTime();
        // A list is the one request that every router answers and that changes nothing. Ours has a nonce, which is
        // shorter and never waits for a fleet's database.
        return deferred.ask(
                new Promise<>("ping", events),
                router -> router.grants(Feature.LOBBY) ? new LobbyRequest.AskNonce() : new ClientMessage.ListSessions(),
                answer -> Duration.ofNanos(events.platform.nanoTime() - start));
    }

    /** Drops the connection, failing any unanswered request, and blocks for the moment that it takes to free the socket. */
    @Override
    public void close() {
        link.finish(link.isOpen() ? Reasons.left() : Reasons.cancelled());
        closed.awaitQuietly();
    }

    private static int bytesOf(@Nullable Object result) {
        if (result instanceof SessionPage page) {
            return bytesOf(page.sessions());
        } else if (result instanceof List<?> list) {
            return list.stream().mapToInt(RouterConnection::bytesOf).sum();
        }
        return result instanceof SessionListing listing ? listing.bytes() : 0;
    }

    private final class Visitor implements LinkListener {
        @Override
        public void onWelcome(RouterInfo routerInfo) {
            link.opened();
            if (connected.succeed(routerInfo.routerId())) {
                onRequestDone(connected.request());
            }
            deferred.release(routerInfo);
        }

        @Override
        public void onRequestDone(Request<?> request) {
            events.post(bytesOf(request.result().orElse(null)), listener -> listener.onRequestDone(request));
        }

        @Override
        public void onClosed(Reason reason) {
            deferred.close(reason);
            if (connected.fail(reason)) {
                onRequestDone(connected.request());
            }
            events.postLast(listener -> listener.onClosed(reason));
            closed.succeed(reason);
        }
    }
}
