package dev.waystation.cli.chat;

import dev.waystation.cli.client.SearchOptions;
import dev.waystation.cli.config.Secret;
import dev.waystation.cli.terminal.UsageException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which session {@code chat} joins or creates, and as whom. */
final class ChatOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "SESSION",
            description = "Its name, its id as browse shows it, or an invite link or code. Default: ${DEFAULT-VALUE}.")
    String session = "Lobby";

    @Option(names = "--name", order = 1, paramLabel = "NAME", description = "Your name. Default: your login name.")
    String name = System.getProperty("user.name", "Player");

    @Option(names = "--create", order = 2, description = "Create the session, even if one has that name.")
    boolean create;

    @Option(names = "--join", order = 3, description = "Fail if the session is not open, rather than create it.")
    boolean join;

    @Option(
            names = "--quick",
            order = 4,
            description = "Join any session that fits --seats and --property, or create one.")
    boolean quick;

    @Secret
    @Option(names = "--invite", order = 5, paramLabel = "CODE", description = "Join by this code, however it is typed.")
    @Nullable
    String invite;

    @Secret
    @Option(
            names = "--password",
            order = 6,
            paramLabel = "TEXT",
            description = "Of the session to join or create. When joining, a terminal asks for it.")
    String password = "";

    @Option(
            names = "--ticket",
            order = 7,
            paramLabel = "FILE",
            description = "Keep your ticket here, and use it to take your seat back if the last chat was killed.")
    @Nullable
    Path ticket;

    @Option(
            names = "--build",
            order = 8,
            paramLabel = "BUILD",
            description = "Only equal builds share a session. Default: ${DEFAULT-VALUE}.")
    String build = "waystation-chat/1";

    @Option(names = "--stay", order = 9, description = "Keep listening after the input ends.")
    boolean stay;

    @Mixin
    AccountOptions account = new AccountOptions();

    @Mixin
    NewSessionOptions newSession = new NewSessionOptions();

    @Mixin
    SearchOptions where = new SearchOptions();

    boolean creates() {
        return create || newSession.needsOwnSession();
    }

    boolean namesItsRouter() {
        return (invite != null ? invite : session).contains("://") || !where.broadcasts();
    }

    void check() {
        boolean invited = invite != null || session.contains("://");
        if (Stream.of(creates(), join || invited, quick)
                        .filter(chosen -> chosen)
                        .count()
                > 1) {
            throw new UsageException(
                    "choose one way in: --create, --unlisted or --lasting-key; --join or an invite; or --quick");
        }
    }
}
