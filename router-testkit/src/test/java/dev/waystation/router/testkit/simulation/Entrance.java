package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Picks one of the ways in which our client can get into a session. */
record Entrance(RouterAddress router, Ledger ledger, SplittableRandom random) {
    static final int LONGEST_GRACE_MILLIS = 6000;

    private static final String PASSWORD = "sesame";

    /** Joins the host's session, or with no host starts or finds one. */
    Session<byte[]> enter(Multiplayer<byte[]> game, @Nullable Seat host) {
        if (host == null) {
            return random.nextInt(4) == 0 ? quickMatch(game) : game.host(router, maybeProtected(options()));
        }
        Invite invite = host.invite;
        if (invite == null || random.nextBoolean()) {
            return game.join(router, host.session);
        }
        ledger.note(Situation.JOINED_BY_INVITE);
        return game.join(invite, PASSWORD);
    }

    private Session<byte[]> quickMatch(Multiplayer<byte[]> game) {
        ledger.note(Situation.QUICK_MATCHED);
        return game.quickMatch(router, options().property("mode", "quick"));
    }

    private SessionOptions options() {
        SessionOptions options = SessionOptions.named("Den")
                .seats(Peer.SEATS)
                .grace(Duration.ofMillis(random.nextInt(6) == 0 ? 0 : random.nextInt(300, LONGEST_GRACE_MILLIS)));
        return random.nextBoolean() ? options.passesOwnership() : options;
    }

    private SessionOptions maybeProtected(SessionOptions options) {
        return switch (random.nextInt(8)) {
            case 0 -> options.password(PASSWORD);
            case 1 -> options.unlisted();
            default -> options;
        };
    }
}
