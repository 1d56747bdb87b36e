package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The router that a link connects to: somebody else's, or one that lives as long as the link. */
public interface Destination {
    RouterAddress open() throws IOException;

    /** How other players reach the router that was opened at this address. */
    default RouterAddress forOthers(RouterAddress opened) {
        return opened;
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
            private volatile @Nullable RouterAddress onLan;

            @Override
            public RouterAddress open() throws IOException {
                router = starter.start();
                onLan = RouterAddress.of(router.lanAddress());
                RouterAddress local = RouterAddress.of(router.localAddress());
                return router.fingerprint().map(local::pinned).orElse(local);
            }

            @Override
            public RouterAddress forOthers(RouterAddress opened) {
                RouterStarter.Running running = router;
                RouterAddress place = running == null
                        ? null
                        : running.mappedAddress().map(RouterAddress::of).orElse(onLan);
                return place == null ? opened : opened.withHost(place.host(), place.port());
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
