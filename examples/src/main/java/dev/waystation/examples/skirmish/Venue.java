package dev.waystation.examples.skirmish;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.util.function.BiFunction;

/** Where games are looked for, and where a new one is hosted. */
record Venue(
        String name, BrowseOptions search, BiFunction<Multiplayer<Message>, SessionOptions, Session<Message>> host) {
    /** The host's game runs the router. */
    static Venue lan() {
        return new Venue("the local network", BrowseOptions.lan(), (net, options) -> net.host(Router.onLan(), options));
    }

    static Venue at(RouterAddress router) {
        return new Venue(
                router.toString(),
                BrowseOptions.withoutLan().router(router),
                (net, options) -> net.host(router, options));
    }
}
