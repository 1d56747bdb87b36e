package org.example.player;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;

/** Plays a game on the router whose address is the argument. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        RouterAddress router = RouterAddress.parse(args[0]);
        try (Session<Nim.Take> ada = Nim.as("Ada").host(router, SessionOptions.named("Den").seats(2))) {
            ada.joined().await();
            try (Session<Nim.Take> ben = Nim.as("Ben").join(ada.invite().orElseThrow())) {
                ben.joined().await();
                Nim.play(ada, ben);
            }
        }
    }
}
