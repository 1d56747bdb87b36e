package dev.waystation.router.client.internal.link;

import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The router that a link connects to: somebody else's, or one that lives as long as the link. */
public interface Destination {
    RouterAddress open() throws IOException;

    /** Where an embedded router says that other players reach it, best first. */
    default List<InetSocketAddress> advertised() {
        return List.of();
    }

    default int usefulFeatures() {
        return Feature.all();
    }

    default void close() {}

    static Destination remote(RouterAddress address) {
        return () -> address;
    }

    static Destination embedded(RouterStarter starter) {
        return new Destination() {
            private volatile RouterStarter.@Nullable Running router;
            private volatile @Nullable InetSocketAddress onLan;

            @Override
            public RouterAddress open() throws IOException {
                router = starter.start();
                onLan = router.lanAddress();
                RouterAddress local = RouterAddress.of(router.localAddress());
                return router.fingerprint().map(local::pinned).orElse(local);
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
            public void close() {
                if (router != null) {
                    router.close();
                }
            }
        };
    }
}
