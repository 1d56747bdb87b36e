package dev.waystation.cli.chat;

import dev.waystation.cli.client.Property;
import dev.waystation.cli.config.Converters;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.game.KeyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a session that {@code chat} creates is like. */
final class NewSessionOptions {
    @Option(
            names = "--seats",
            order = 10,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The size of a new session. Default: ${DEFAULT-VALUE}.")
    int seats = 32;

    @Option(names = "--unlisted", order = 11, description = "Create a session that only its invite opens.")
    boolean unlisted;

    @Option(
            names = "--lasting-key",
            order = 12,
            paramLabel = "FILE",
            description = "Create a session with the invite code of this key, which is made if the file is missing.")
    @Nullable
    Path keyFile;

    @Option(
            names = "--property",
            order = 13,
            paramLabel = "KEY=VALUE",
            converter = Property.Converter.class,
            description = "A property of a new session, which --quick also looks for. Can be repeated.")
    List<Property> properties = new ArrayList<>();

    @Option(
            names = "--pass-ownership",
            order = 14,
            description = "When the owner of a new session leaves, its oldest member takes over. --quick implies it.")
    boolean passOwnership;

    @Option(
            names = "--grace",
            order = 15,
            paramLabel = "TIME",
            converter = Converters.TimeOrZero.class,
            description = "How long a new session keeps the seat of a member who is away, or 0. Default: 30s.")
    @Nullable
    Duration grace;

    /** Whether joining a session that is there already could not be what was meant. */
    boolean needsOwnSession() {
        return unlisted || keyFile != null;
    }

    SessionOptions named(String name, String password) throws IOException {
        SessionOptions options = SessionOptions.named(name).seats(seats);
        for (Property property : properties) {
            options = options.property(property.key(), property.value());
        }
        options = unlisted ? options.unlisted() : options;
        options = passOwnership ? options.passesOwnership() : options;
        options = password.isEmpty() ? options : options.password(password);
        options = grace == null ? options : options.grace(grace);
        return keyFile == null ? options : options.lastingCode(KeyFile.loadOrCreate(keyFile));
    }
}
