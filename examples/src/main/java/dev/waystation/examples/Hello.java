package dev.waystation.examples;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;

/** Starts a router, hosts a session on it, and sends a message through it and back. */
public final class Hello {
    private Hello() {}

    public static void main(String[] args) throws RouterException, InterruptedException {
        var net = Multiplayer.game("hello/1").messages(Codec.text()).build();
        var session = net.host(Router.onLoopback(), SessionOptions.named("Den"));
        session.joined().await();
        session.broadcastIncludingSelf("Hello, world!");
        session.end().await().poll((from, text) -> System.out.println(from.name() + ": " + text));
    }
}
