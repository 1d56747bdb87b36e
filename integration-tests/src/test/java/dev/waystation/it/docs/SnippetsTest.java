package dev.waystation.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pages of the relay and the test kit, whose snippets are whole programs and tests, are checked in those modules. */
class SnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("(?s)```java\n(.*?)```");

    /** What the snippets take as given, for one type of message. */
    private static final String GAME = """
            import static dev.waystation.router.client.codec.Codecs.*;
            import dev.waystation.router.admin.*;
            import dev.waystation.router.client.*;
            import dev.waystation.router.client.codec.*;
            import dev.waystation.router.client.game.*;
            import dev.waystation.router.core.*;
            import dev.waystation.router.jwt.*;
            import dev.waystation.router.portmap.*;
            import dev.waystation.router.service.*;
            import java.io.*;
            import java.nio.file.*;
            import java.security.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.*;

            abstract class Guide {
                interface Message {}
                record Chat(String text) implements Message {}
                record Dropout(int slot) implements Message {}
                record Goodbye() implements Message {}
                record Move() implements Message {
                    void write(DataOutput out) {}
                    static Move read(DataInput in) { return new Move(); }
                }

                Multiplayer<%1$s> net;
                Session<%1$s> session;
                SessionListener<%1$s> listener;
                %1$s message;
                SessionListing listing;
                Invite invite;
                Member member, from, host;
                MessageTypes<Message> types;
                PlayerSlots slots;
                SharedMap<String> floor, bags;
                Set<String> friends;
                NetDebugLog log;
                int slot, turn;
                Path file, saves, gameFolder;
                abstract void show(Object text);
                abstract void drawFrame();
                abstract void runTurn();
            """;

    @ParameterizedTest
    @CsvSource({
        "../README.md, String",
        "games/client.md, String",
        "games/who-is-in-charge.md, String",
        "games/from-kryonet.md, String",
        "games/finding-a-game.md, String",
        "games/staying-connected.md, String",
        "games/losing-the-router.md, String",
        "games/shared-state.md, String",
        "routers/internet.md, String",
        "games/real-time.md, String",
        "routers/limits.md, String",
        "routers/operations.md, String",
        "routers/fleet.md, Move",
        "games/messages.md, Message",
        "games/game-helpers.md, Message"
    })
    void everySnippetCompiles(String page, String messageType, @TempDir Path folder) throws IOException {
        List<String> methods = SNIPPET.matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .map(snippet -> "void at" + snippet.start() + "() throws Exception {\n" + snippet.group(1) + "}\n")
                .toList();
        assertThat(methods).isNotEmpty();
        Path source = folder.resolve("Guide.java");
        Files.writeString(source, GAME.formatted(messageType) + String.join("", methods) + "}");

        Javac.assertCompiles(folder);
    }
}
