package dev.waystation.examples.skirmish;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where games are looked for, and where a new one is hosted.
 *
 * @param router null on the local network
 * @param ownRouter what this player hosts with there, or takes over with from a host who has gone
 */
record Venue(
        String name,
        @Nullable RouterAddress router,
        @Nullable RouterStarter ownRouter,
        BrowseOptions search) {
    static Venue lan(RouterStarter ownRouter) {
        return new Venue("the local network", null, ownRouter, BrowseOptions.lan());
    }

    static Venue at(RouterAddress router) {
        return new Venue(
                router.toString(), router, null, BrowseOptions.withoutLan().router(router));
    }

    Multiplayer.Builder<Message> standingBy(Multiplayer.Builder<Message> player) {
        return ownRouter == null ? player : player.standby(ownRouter);
    }

    Session<Message> host(Multiplayer<Message> net, SessionOptions options) {
        return ownRouter == null ? net.host(Objects.requireNonNull(router), options) : net.host(ownRouter, options);
    }
}
