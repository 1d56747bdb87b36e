package dev.waystation.relay.transport.internal.player;

import dev.waystation.protocol.internal.time.Backoff;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a link connected, by trying its invite again whenever it is not. For the link's own thread. */
public final class Reconnector {
    private static final Duration LONGEST_WAIT = Duration.ofMillis(250);
    private static final long REDIAL_CHECK_MILLIS = 25;

    final LinkEngine link;
    public final SigningKey identity;
    final String hub;

    private final Supplier<Session<byte[]>> join;
    private final long linkId = new SecureRandom().nextLong();
    private final Backoff backoff = Wire.backoff();
    private @Nullable HubConnection connection;
    private boolean wasAdmitted;

    Reconnector(LinkEngine link, SigningKey identity, String hub, Supplier<Session<byte[]>> join) {
        this.link = link;
        this.identity = identity;
        this.hub = hub;
        this.join = join;
        this.connection = new HubConnection(this, join.get(), link.now()); // Here a bad argument reaches the caller.
    }

    /** Does what is due, and never blocks. */
    public void step() {
        if (link.isClosed()) {
            if (connection != null) {
                connection.session.leave();
            }
            return;
        }
        if (connection == null && backoff.isDue(link.now())) {
            connection = new HubConnection(this, join.get(), link.now());
        }
        if (connection != null) {
            connection.poll(link.now());
        }
        link.flush();
    }

    /** Returns once the link is closed and its last messages have left. */
    public void run() {
        try {
            for (step(); !link.isClosed(); step()) {
                if (connection == null) {
                    Thread.sleep(REDIAL_CHECK_MILLIS);
                } else {
                    connection.session.awaitEvent(LONGEST_WAIT);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            link.end(Wire.closed("The link to the hub has failed."));
            if (connection != null) {
                connection.session.close();
            }
        }
    }

    byte[] proof(Login login) {
        return login.proof(identity, linkId, wasAdmitted);
    }

    void admitted(HubConnection admitted) {
        wasAdmitted = true;
        backoff.succeeded();
        link.connected(admitted);
    }

    void failed(Reason.Kind kind, String words) {
        connection = null;
        backoff.failed(link.now());
        link.disconnected(words);
        switch (kind) {
            case BUILD_MISMATCH, BANNED, ACCESS_DENIED, WRONG_PASSWORD, UNSUPPORTED -> link.end(Wire.closed(words));
            default -> {}
        }
    }
}
