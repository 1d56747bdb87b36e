package dev.waystation.cli.chat;

import dev.waystation.cli.config.Secret;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.game.KeyFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What proves the account of a player in {@code chat}. */
final class AccountOptions {
    private static final String TOKEN_VARIABLE = "WAYSTATION_TOKEN";

    @Option(
            names = "--account-key",
            order = 6,
            paramLabel = "FILE",
            description = "Have the account that follows from this key, which is made if the file is missing.")
    @Nullable
    Path key;

    @Secret
    @Option(
            names = "--token",
            order = 6,
            paramLabel = "JWT",
            description =
                    "For a router that requires one. Other users can see arguments, so prefer " + TOKEN_VARIABLE + ".")
    @Nullable
    String token;

    <M> Multiplayer.Builder<M> applyTo(Multiplayer.Builder<M> game, Terminal terminal, boolean routerIsNamed)
            throws IOException {
        if (key != null && token != null) {
            throw new UsageException("--account-key and --token exclude each other");
        } else if (key != null) {
            return game.account(KeyFile.loadOrCreateAccount(key));
        }
        String given = token != null ? token.strip() : terminal.environment().get(TOKEN_VARIABLE);
        if (given != null && !routerIsNamed) {
            throw new UsageException("any router on the local network could be sent your token, and use it;"
                    + " name yours with --router or an invite link, without --lan");
        }
        return given == null ? game : game.token(given);
    }
}
