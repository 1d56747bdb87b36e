package dev.waystation.examples.skirmish;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where games are looked for, and where a new one is hosted.
 *
 * @param router null on the local network, where each host runs its own
 */
record Venue(
        String name,
        @Nullable RouterAddress router,
        BrowseOptions search,
        BiFunction<Multiplayer<Message>, SessionOptions, Session<Message>> host) {
    static Venue lan(RouterStarter ownRouter) {
        return new Venue(
                "the local network", null, BrowseOptions.lan(), (net, options) -> net.host(ownRouter, options));
    }

    static Venue at(RouterAddress router) {
        return new Venue(
                router.toString(),
                router,
                BrowseOptions.withoutLan().router(router),
                (net, options) -> net.host(router, options));
    }
}
