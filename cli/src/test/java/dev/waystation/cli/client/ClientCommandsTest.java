package dev.waystation.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.waystation.cli.RouterFixture;
import dev.waystation.cli.Run;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientCommandsTest extends RouterFixture {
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
    void aLineEndAfterASecretInAVariableIsNoPartOfIt() throws Exception {
        router.close();
        router = Router.onLoopback().accessKey("long-random-key").start();

        new Run(Map.of("WAYSTATION_ACCESS_KEY", "long-random-key\r\n"), "ping", address(), "-c", "1").exitsWith(0);
    }

    @Test
    void aRouterThatIsDownIsStatusOne() throws Exception {
        router.close();

        assertThat(run("ping").exitsWith(1).err()).contains(address()).hasLineCount(1);
        assertThat(run("chat").exitsWith(1).err()).contains(address()).hasLineCount(1);
        assertThat(tokensOf(run("browse", "--json").exitsWith(1).out())).contains("error");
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
