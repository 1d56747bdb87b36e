package dev.waystation.it.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.it.support.Patience;
import dev.waystation.router.admin.AdminConfig;
import dev.waystation.router.admin.AdminServer;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an operator finds through the admin port, and what players are told of the operator's actions. */
class OperatorTest {
    @AutoClose
    private final Router router = Router.onLoopback().start();

    @AutoClose
    private final AdminServer admin =
            AdminConfig.onLoopback(0).token(Operated.TOKEN).start(router);

    @AutoClose
    private final Session<byte[]> ada = host(SessionOptions.named("Den"));

    @AutoClose
    private final Session<byte[]> zoe = join("Zoë", ada);

    OperatorTest() throws Exception {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            remove?session=$&member=2             | REMOVED       | the router's operator removed you
            remove?session=$&member=2&reason=spam | REMOVED       | the router's operator removed you: spam
            close?session=$                       | SESSION_ENDED | the router's operator closed the session
            close?session=$&reason=its+name       | SESSION_ENDED | the router's operator closed the session: its name
            ban?address=127.0.0.0/8&reason=bots   | ACCESS_DENIED | the router's operator has banned your address: bots
            """)
    void aPlayerIsToldWhoActedAndWhy(String action, Reason.Kind kind, String words) throws Exception {
        ask("POST /api/" + action.replace("$", idOf(ada)));

        List<Reason> ends = new ArrayList<>();
        Patience.await("the end").until(() -> {
            zoe.poll(new SessionListener<byte[]>() {
                @Override
                public void onMessage(Member from, byte[] message) {}

                @Override
                public void onClosed(Reason reason) {
                    ends.add(reason);
                }
            });
            return !ends.isEmpty();
        });
        assertThat(ends.get(0).kind()).isEqualTo(kind);
        assertThat(ends.get(0).message()).endsWith(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ZOE\u0308         | Zoë
            '#2'            | Zoë
            1               | Ada Zoë
            127.0.0.0/8     | Ada Zoë
            127.0.0.1:50312 | Ada Zoë
            10.0.0.0/8      | ''
            den             | ''
            """)
    void aSearchMarksThePlayersThatItFound(String text, String found) throws IOException {
        assertThat(search(text).findParents("found").stream()
                        .map(member -> member.get("name").asText()))
                .containsExactly(found.isEmpty() ? new String[0] : found.split(" ", -1));
    }

    @Test
    void anInviteFindsItsSessionWithoutBeingShown() throws Exception {
        try (var other = host(SessionOptions.named("Lair"))) {
            var invite = other.invite().orElseThrow();
            for (String text : List.of(invite.code(), invite.toString())) {
                JsonNode sessions = search(text);

                assertThat(sessions).hasSize(1);
                assertThat(sessions.at("/0/id").asText()).isEqualTo(idOf(other));
                assertThat(sessions.toString()).doesNotContain(invite.code());
            }
        }
    }

    @Test
    void tellsBeforehandWhomABanHitsAndWhoWouldTakeOver() throws Exception {
        try (var owner = host(SessionOptions.named("Lair").passesOwnership());
                var heir = join("Bo", owner)) {
            assertThat(ask("GET /api/heir?session=" + idOf(heir)).path("name").asText())
                    .isEqualTo("Bo");
            assertThat(ask("GET /api/heir?session=" + idOf(ada)).has("id")).isFalse();
            assertThat(ask("GET /api/range?address=127.0.0.1").toString())
                    .contains("\"players\":4,\"owners\":2,\"sessions\":2");
            assertThat(ask("GET /api/range?address=127.0.0.2/31").get("players").asInt())
                    .isZero();
        }
    }

    private JsonNode search(String text) throws IOException {
        return ask("GET /api/sessions?search=" + URLEncoder.encode(text, UTF_8)).get("sessions");
    }

    private JsonNode ask(String request) throws IOException {
        return Operated.ask(admin.port(), request, Operated.BEARER).json();
    }

    private Session<byte[]> host(SessionOptions options) throws Exception {
        var session =
                Multiplayer.game("test/1").player("Ada").build().host(RouterAddress.of(router.localAddress()), options);
        session.joined().await();
        return session;
    }

    private static Session<byte[]> join(String name, Session<?> host) throws Exception {
        var session = Multiplayer.game("test/1")
                .player(name)
                .build()
                .join(host.invite().orElseThrow());
        session.joined().await();
        return session;
    }

    private static String idOf(Session<?> session) throws Exception {
        return Integer.toUnsignedString(session.joined().await().id());
    }
}
