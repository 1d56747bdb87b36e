package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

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
        return new EmbeddedRouter(starter);
    }
}
