package dev.waystation.router.client;

import dev.waystation.protocol.RouterStarter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The router that a link connects to: somebody else's, or one that lives as long as the link. */
interface Destination {
    RouterAddress open() throws IOException;

    default void close() {}

    static Destination remote(RouterAddress address) {
        return () -> address;
    }

    static Destination embedded(RouterStarter starter) {
        return new Destination() {
            private RouterStarter.@Nullable Running router;

            @Override
            public RouterAddress open() throws IOException {
                router = starter.start();
                return RouterAddress.of(router.localAddress());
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
