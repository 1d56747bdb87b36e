package dev.waystation.router.client.internal.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.EmbeddedRouter;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way to somebody else's router, for a player who keeps one of its own ready to take the session over. That one is started
 * before the join, so that there is no moment at which the player is in the session and cannot.
 */
public final class Standby implements Destination {
    private static final long CHECK_NANOS = SECONDS.toNanos(1);

    private final RouterAddress remote;
    private final Platform platform;
    private final EmbeddedRouter own;
    private volatile boolean started;
    private volatile boolean dismissed;

    // Guarded by the link.
    private @Nullable Addresses offered;
    private long checkedAt;

    public Standby(RouterAddress remote, RouterStarter starter, Platform platform) {
        this.remote = remote;
        this.platform = platform;
        this.own = new EmbeddedRouter(starter::standBy);
    }

    @Override
    public RouterAddress open() throws IOException {
        if (!started) {
            started = true;
            own.open();
        }
        return remote;
    }

    @Override
    public void close() {
        own.close();
    }

    /** Tells a new link's router where this one is. */
    void offer(ResumableLink link) {
        offered = null;
        checkedAt = platform.nanoTime() - CHECK_NANOS;
        update(link, platform.nanoTime());
    }

    /** A gateway may take a while to forward the port. */
    void update(ResumableLink link, long now) {
        if (dismissed || now - checkedAt < CHECK_NANOS) {
            return;
        }
        checkedAt = now;
        List<WireString> texts = new ArrayList<>();
        for (InetSocketAddress place : own.advertised()) {
            RouterAddress address =
                    own.address().withHost(RouterAddress.of(place).host(), place.getPort());
            texts.add(WireString.cut(address.toString(), Addresses.MAX_BYTES));
        }
        Addresses addresses = new Addresses(texts);
        if (!addresses.equals(offered)) {
            offered = addresses;
            link.enqueue(new SurvivalRequest.Standby(addresses), ResumableLink.NO_ANSWER);
        }
    }

    /** Stops the router, for a session that has no use for it. */
    void dismiss() {
        if (!dismissed) {
            dismissed = true;
            platform.handOff(own::close);
        }
    }

    void takeOver() {
        own.takeOver();
    }

    /** For a visit, whose end does not stop it. */
    Destination ownRouter() {
        return new Destination() {
            @Override
            public RouterAddress open() {
                return own.address();
            }

            @Override
            public List<InetSocketAddress> advertised() {
                return own.advertised();
            }
        };
    }
}
