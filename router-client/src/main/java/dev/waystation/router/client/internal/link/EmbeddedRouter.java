package dev.waystation.router.client.internal.link;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A router inside this game, which starts when it is opened. */
public final class EmbeddedRouter implements Destination {
    private final RouterStarter starter;
    private volatile RouterStarter.@Nullable Running router;
    private volatile @Nullable InetSocketAddress onLan;

    @GuardedBy("this")
    private boolean closed;

    public EmbeddedRouter(RouterStarter starter) {
        this.starter = starter;
    }

    @Override
    public RouterAddress open() throws IOException {
        router = starter.start();
        router.markEmbedded();
        onLan = router.lanAddress();
        return address();
    }

    /** Where this game reaches it. */
    public RouterAddress address() {
        RouterAddress local = RouterAddress.of(requireNonNull(router).localAddress());
        return router.fingerprint().map(local::pinned).orElse(local);
    }

    public void takeOver() {
        requireNonNull(router).takeOver();
    }

    @Override
    public List<InetSocketAddress> advertised() {
        List<InetSocketAddress> places = new ArrayList<>();
        requireNonNull(router).mappedAddress().ifPresent(places::add);
        places.add(requireNonNull(onLan));
        return places;
    }

    /** A router in this process cannot be lost and then found again, and is where the game wants its session. */
    @Override
    public int usefulFeatures() {
        return Feature.all() & ~(Feature.RESUME.mask() | Feature.FLEET.mask());
    }

    @Override
    public synchronized void close() {
        if (router != null && !closed) {
            closed = true;
            router.close();
        }
    }
}
