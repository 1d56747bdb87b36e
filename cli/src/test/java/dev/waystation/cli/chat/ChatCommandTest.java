package dev.waystation.cli.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.RouterFixture;
import dev.waystation.cli.Run;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChatCommandTest extends RouterFixture {
    @Test
    void pipedLinesAllArriveInOrder() throws Exception {
        Run ada = chat("Ada").shows("You created");
        String[] lines = IntStream.range(0, 2000).mapToObj(n -> "🚀x " + n).toArray(String[]::new);

        chat("Zoë").type(lines).type("//slash\r").endInput().exitsWith(0);

        List<String> heard = ada.shows("Zoë left")
                .out()
                .lines()
                .filter(line -> line.startsWith("["))
                .map(line -> line.replaceFirst("^\\[#\\d+ Zoë] ", ""))
                .toList();
        assertThat(heard).startsWith(lines).endsWith("/slash").hasSize(lines.length + 1);
        ada.type("/quit").exitsWith(0);
    }

    @Test
    void namesAndTextCannotForgeALine() throws Exception {
        Run ada = chat("Ada").shows("You created");

        chat(HOSTILE).type("\u001b[2Jhi").endInput().exitsWith(0);

        ada.shows(HOSTILE_ESCAPED + "] \\u001b[2Jhi").shows("left").endInput().exitsWith(0);
        assertThat(ada.out()).hasLineCount(5).doesNotContain("\u001b");
    }

    @Test
    void theOwnerLocksKicksAndEnds() throws Exception {
        Run ada = chat("Ada").shows("You created");
        Run bo = chat("Bo").shows("You joined");
        Run boPeep = chat("Bo Peep").shows("You joined");

        bo.type("/lock").shows("! ");
        ada.shows("Bo Peep joined").type("/lock").shows("is locked");
        run("chat", "--join").exitsWith(1).shows("may be locked");
        ada.type("/kick Nobody").shows("no such member").type("/kick Bo Peep too loud");
        boPeep.exitsWith(1).shows("removed you: too loud");
        ada.type("/end").exitsWith(0);
        bo.exitsWith(0).shows("has ended");
    }

    @Test
    void sessionsOfOneNameAreJoinedById() throws Exception {
        try (var first = host("waystation-chat/1", "Den");
                var second = host("waystation-chat/1", "Den")) {
            run("chat", "Den").exitsWith(2).shows(idOf(first)).shows(idOf(second));
            run("chat", idOf(second)).endInput().exitsWith(0).shows("joined \"Den\" (id " + idOf(second));
        }
    }

    @Test
    void aChatThatStaysEndsWithItsRouter() throws Exception {
        Run listener = run("chat", "--stay").endInput().shows("You created");
        chat("Ada")
                .type("x".repeat(ChatView.MAX_LINE_CHARS + 1), "short")
                .endInput()
                .exitsWith(0)
                .shows("not sent");
        listener.shows("Ada] short");

        router.close();

        assertThat(listener.exitsWith(1).err()).hasLineCount(1);
    }

    private Run chat(String name) throws IOException {
        return run("chat", "--name", name);
    }
}
