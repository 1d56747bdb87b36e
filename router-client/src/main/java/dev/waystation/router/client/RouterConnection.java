package dev.waystation.router.client;

import static dev.waystation.router.client.PendingRequests.expect;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.RouterMessage;
import java.time.Duration;
import java.util.List;

/**
 * A connection to one router that is in no session, for a screen that keeps a list of sessions fresh. Requests can be
 * made at once, and wait for the connection. Every method is safe from any thread, and only {@link #close} and those
 * named {@code await} block.
 */
public final class RouterConnection extends EventSource<ConnectionListener> {
    private final RouterAddress address;
    private final Link link;
    private final Request<String> connected;
    private final Request<Reason> closed;

    RouterConnection(Settings settings, RouterAddress address) {
        super(settings.newMailbox());
        this.address = address;
        this.link = new Link(settings, Destination.remote(address), mailbox, new Visitor());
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

    /** Asks for the sessions that can be joined now, whatever game made them. */
    @CanIgnoreReturnValue
    public Request<List<SessionListing>> sessions() {
        return link.ask(
                new Request<>("list the sessions", mailbox),
                new ClientMessage.ListSessions(),
                answer -> SessionListing.of(
                        address, expect(RouterMessage.SessionList.class, answer).sessions()));
    }

    /** Measures the time from this call to the router's answer, so call it once {@link #connected}. */
    @CanIgnoreReturnValue
    public Request<Duration> ping() {
        long start = mailbox.platform.nanoTime();
        // The protocol has no ping. This is the one request that every router answers and that changes nothing.
        return link.ask(
                new Request<>("ping", mailbox),
                new ClientMessage.ListSessions(),
                answer -> Duration.ofNanos(mailbox.platform.nanoTime() - start));
    }

    /** Drops the connection, failing any unanswered request, and blocks for the moment that it takes to free the socket. */
    @Override
    public void close() {
        link.finish(link.isOpen() ? Reason.left() : Reason.cancelled());
        closed.awaitQuietly();
    }

    private final class Visitor implements Link.Role {
        @Override
        public void onWelcome(Greeting greeting) {
            link.opened();
            if (connected.succeed(greeting.routerId())) {
                onRequestDone(connected);
            }
        }

        @Override
        public void onRequestDone(Request<?> request) {
            int listings = request.result().orElse(null) instanceof List<?> list ? list.size() : 0;
            mailbox.post(listings * SessionListing.BYTES, listener -> listener.onRequestDone(request));
        }

        @Override
        public void onClosed(Reason reason) {
            if (connected.fail(reason)) {
                onRequestDone(connected);
            }
            mailbox.postLast(listener -> listener.onClosed(reason));
            closed.succeed(reason);
        }
    }
}
