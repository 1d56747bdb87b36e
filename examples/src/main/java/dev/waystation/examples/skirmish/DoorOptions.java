package dev.waystation.examples.skirmish;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.game.KeyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a {@link Door}. */
final class DoorOptions {
    private static final int MAX_GRACE_SECONDS = 86_400;

    @Option(names = "--invite", paramLabel = "LINK", description = "Join the game with this link or code.")
    String invite = "";

    @Option(names = "--password", paramLabel = "TEXT", description = "Of the game that you host or join.")
    String password = "";

    @Option(names = "--unlisted", description = "As host, let in only those who have your invite.")
    boolean unlisted;

    @Option(names = "--lasting", description = "As host, use the same invite code for every game.")
    boolean lasting;

    @Option(names = "--grace", paramLabel = "SECONDS", description = "As host, keep a lost player's seat so long (30).")
    @Nullable
    Integer graceSeconds;

    @Option(names = "--public-address", paramLabel = "HOST:PORT", description = "The address to put in your invites.")
    @Nullable
    String publicAddress;

    /** Throws {@link IllegalArgumentException} for a value that cannot work. */
    Door toDoor(Path keyFile) throws IOException {
        Door door = new Door(
                invite,
                password,
                unlisted,
                graceSeconds == null
                        ? null
                        : Duration.ofSeconds(Main.inRange("--grace", graceSeconds, 0, MAX_GRACE_SECONDS)),
                lasting ? KeyFile.loadOrCreate(keyFile) : null,
                publicAddress == null ? null : RouterAddress.parse(publicAddress));
        door.applyTo(SessionOptions.named("any")); // A password that is too long fails here, and not in the game loop.
        return door;
    }
}
