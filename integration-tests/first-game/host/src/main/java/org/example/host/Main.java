package org.example.host;

import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import org.example.player.Nim;

/** Plays a game on a router of its own. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        try (Session<Nim.Take> ada = Nim.as("Ada").host(Router.onLoopback(), SessionOptions.named("Den"))) {
            SessionListing den = ada.joined().await();
            try (Session<Nim.Take> ben = Nim.as("Ben").join(den)) {
                ben.joined().await();
                Nim.play(ben, ada);
            }
        }
    }
}
