package dev.waystation.it.compatibility;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import java.time.Duration;

/**
 * Tries the invites that it is given until one admits it, and prints each refusal. Then it answers every message with a
 * broadcast of what it heard and sees. It runs on every release, so it calls only what the first has.
 */
final class EchoPlayer {
    static final String BUILD = "echo/1";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private EchoPlayer() {}

    public static void main(String[] invites) throws InterruptedException {
        Multiplayer<String> net = Multiplayer.game(BUILD)
                .player("Old")
                .timeout(PATIENCE)
                .messages(Codec.text())
                .build();
        for (String invite : invites) {
            try (Session<String> session = net.join(Invite.parse(invite))) {
                session.joined().await();
                System.out.println("joined as " + session.self().id());
                while (session.awaitEvent(PATIENCE)) {
                    session.poll((from, text) -> session.broadcast(text + " from " + from.name() + " of "
                            + session.members().size()));
                }
            } catch (RouterException e) {
                System.out.println("refused " + e.reason().kind() + ": " + e.reason());
            }
        }
    }
}
