package dev.waystation.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClientCommandsTest {
    private static final String HOSTILE = "a\n\u001b[2J\u009b\u202e\"b";
    private static final String HOSTILE_ESCAPED = "a\\n\\u001b[2J\\u009b\\u202e\"b";

    private Router router;

    @BeforeEach
    void startRouter() throws IOException {
        router = Router.onLoopback().id("home").start();
    }

    @AfterEach
    void stopRouter() {
        router.close();
    }

    @Test
    void browseListsAllBuildsUnlessAskedForOne() throws Exception {
        try (var chess = host("chess/1", "玩家一");
                var go = host("go/2", HOSTILE)) {
            assertThat(run("browse").exitsWith(0).out())
                    .contains("home", "2 open sessions", "玩家一", HOSTILE_ESCAPED, idOf(chess), idOf(go))
                    .hasLineCount(6);
            assertThat(run("browse", "--build", "chess/1").exitsWith(0).out())
                    .contains("玩家一")
                    .doesNotContain("go/2");
        }
    }

    @Test
    void jsonKeepsANameExactlyAndSendsNoControlCodes() throws Exception {
        try (var session = host("go/2", HOSTILE)) {
            String json = run("browse", "--json").exitsWith(0).out().strip();

            assertThat(json).matches("[ -~]+");
            assertThat(tokensOf(json))
                    .containsSequence("{", "id", idOf(session), "name", HOSTILE, "host", "Zo", "players", "1");
        }
    }

    @Test
    void withRoutersNamedOnlyLanBroadcasts() {
        SearchOptions options = new SearchOptions();
        assertThat(options.broadcasts()).isTrue();
        options.routers.add(SearchOptions.THIS_MACHINE);
        assertThat(options.broadcasts()).isFalse();
        options.lan = true;
        assertThat(options.broadcasts()).isTrue();
    }

    @Test
    void pingReportsEachTrip() throws Exception {
        assertThat(run("ping", "-c", "2", "-i", "1ms").exitsWith(0).out())
                .contains("\"home\"", "reply 1: ", "reply 2: ", "mean")
                .hasLineCount(4);
    }

    @Test
    void aRouterThatIsDownIsStatusOne() throws Exception {
        router.close();

        assertThat(run("ping").exitsWith(1).err()).contains(address()).hasLineCount(1);
        assertThat(run("chat").exitsWith(1).err()).contains(address()).hasLineCount(1);
        assertThat(tokensOf(run("browse", "--json").exitsWith(1).out())).contains("error");
    }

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
                .type("x".repeat(ChatInput.MAX_LINE_CHARS + 1), "short")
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

    private Run run(String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--router", address(), "--timeout", Run.PATIENCE_SECONDS + "s"));
        return new Run(all.toArray(String[]::new));
    }

    private String address() {
        return RouterAddress.of(router.localAddress()).toString();
    }

    private Session<byte[]> host(String build, String name) throws Exception {
        var session = Multiplayer.game(build)
                .player("Zo")
                .build()
                .host(RouterAddress.parse(address()), SessionOptions.named(name));
        session.joined().await();
        return session;
    }

    private static String idOf(Session<?> session) throws Exception {
        return Integer.toUnsignedString(session.joined().await().id());
    }

    private static List<String> tokensOf(String json) throws IOException {
        List<String> tokens = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            while (parser.nextToken() != null) {
                tokens.add(parser.getText());
            }
        }
        return tokens;
    }
}
