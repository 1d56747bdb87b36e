package dev.waystation.router.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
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
    private final Link link;
    private final Questions questions;
    private final Request<String> connected;
    private final Request<Reason> closed;

    RouterConnection(Settings settings, RouterAddress address) {
        super(settings.newMailbox());
        this.maxListBytes = settings.maxIncomingBytes();
        Visitor visitor = new Visitor();
        this.link = new Link(settings, Destination.remote(address), mailbox, visitor);
        this.questions = new Questions(link, visitor::onRequestDone);
        this.connected = new Request<>("connect to " + address, mailbox, link::shutDown);
        this.closed = new Request<>("close", mailbox);
        link.start();
    }

    /** The outcome of connecting, whose result is the router's id. Cancelling it breaks off the attempt. */
    public Request<String> connected() {
        return connected;
    }

    /** Completes when the connection has closed, for whatever reason. */
    public Request<Reason> closed() {
        return closed;
    }

    /** Asks for all the listed sessions that can be joined now, whatever game made them. */
    @CanIgnoreReturnValue
    public Request<List<SessionListing>> sessions() {
        Request<List<SessionListing>> request = new Request<>("list the sessions", mailbox);
        WholeList list = new WholeList(link, request, SessionQuery.ANY_BUILD, PropertySet.EMPTY, maxListBytes);
        return questions.ask(request, list::firstRequest, list);
    }

    /** Asks for one page of them, filtered by the router. On a stock router it fails as {@link Reason.Kind#UNSUPPORTED}. */
    @CanIgnoreReturnValue
    public Request<SessionPage> sessions(SessionQuery query) {
        return questions.ask(
                new Request<>("list a page of sessions", mailbox),
                router -> router.requireLobby("filtered and paged lists", query.find),
                answer -> new SessionPage(query, Listings.read(answer, link.address())));
    }

    /** Measures the time from this call to the router's answer, so call it once {@link #connected}. */
    @CanIgnoreReturnValue
    public Request<Duration> ping() {
        long start = mailbox.platform.nanoTime();
        // A list is the one request that every router answers and that changes nothing. Ours has a nonce, which is
        // shorter and never waits for a fleet's database.
        return questions.ask(
                new Request<>("ping", mailbox),
                router -> router.grants(Feature.LOBBY) ? new LobbyRequest.AskNonce() : new ClientMessage.ListSessions(),
                answer -> Duration.ofNanos(mailbox.platform.nanoTime() - start));
    }

    /** Drops the connection, failing any unanswered request, and blocks for the moment that it takes to free the socket. */
    @Override
    public void close() {
        link.finish(link.isOpen() ? Reason.left() : Reason.cancelled());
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

    private final class Visitor implements Link.Role {
        @Override
        public void onWelcome(Greeting greeting) {
            link.opened();
            if (connected.succeed(greeting.routerId())) {
                onRequestDone(connected);
            }
            questions.release(greeting);
        }

        @Override
        public void onRequestDone(Request<?> request) {
            mailbox.post(bytesOf(request.result().orElse(null)), listener -> listener.onRequestDone(request));
        }

        @Override
        public void onClosed(Reason reason) {
            questions.close(reason);
            if (connected.fail(reason)) {
                onRequestDone(connected);
            }
            mailbox.postLast(listener -> listener.onClosed(reason));
            closed.succeed(reason);
        }
    }
}
