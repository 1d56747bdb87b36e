package dev.waystation.it.operations;

import static dev.waystation.it.operations.Operated.BEARER;
import static dev.waystation.it.operations.Operated.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.it.operations.Operated.Answer;
import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Payloads;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Room;
import dev.waystation.it.support.StockClient;
import dev.waystation.router.core.Counter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class AdminPortTest {
    private static Operated router;

    @BeforeAll
    static void start() throws IOException {
        router = new Operated("--admin-token", TOKEN);
    }

    @AfterAll
    static void stop() throws IOException {
        router.close();
    }

    @BeforeEach
    void awaitAnEmptyRouter() {
        Patience.await("earlier players to go").until(() -> router.metric("connections") == 0);
    }

    @Test
    void metricsFollowAGameAndNameEveryCloseReason() throws IOException {
        double messages = router.metric("messages_total");
        try (Room room = Room.of(3, router.port)) {
            // More than the kernel takes for a player who does not read.
            room.member(0).send(room.member(1), Payloads.noise(1, 3 << 20));
            room.member(0).countOpenSessions();

            assertThat(router.metric("messages_total")).isEqualTo(messages + 1);
            assertThat(router.metric("members")).isEqualTo(3);
            assertThat(router.metric("sessions")).isEqualTo(1);
            assertThat(router.metric("backlog_bytes")).isBetween(1.0, 3.1 * (1 << 20));
            JsonNode members = router.ask("GET /api/sessions", BEARER).json().at("/sessions/0/members");
            assertThat(members.at("/1/backlogBytes").asLong()).isPositive();
            assertThat(members.findValuesAsText("owner")).containsExactly("true", "false", "false");

            room.member(1).receive().expect(Kind.GAME_DATA);
            assertThat(router.metric("backlog_bytes")).isZero();
        }
        assertThat(router.metric("loop_delay_seconds_count")).isPositive();
        String metrics = router.ask("GET /metrics", BEARER).body();
        for (Counter counter : Counter.values()) {
            String name = counter.name().toLowerCase(Locale.ROOT);
            if (name.startsWith("closed_")) {
                assertThat(metrics)
                        .contains(
                                name.replaceFirst("closed_(.*)", "waystation_connections_closed_total{reason=\"$1\"}"));
            }
        }
    }

    @Test
    void theManualListsExactlyTheMetricsThatThereAre() throws IOException {
        String manual = Files.readString(Project.ROOT.resolve("docs/routers/operations.md"));
        String table = manual.substring(manual.indexOf("| Metric |"), manual.indexOf("| Watch |"));
        String names = String.join(" ", matches("(?m)^\\|([^|]*)", table));

        assertThat(matches(
                        "# TYPE (?:waystation_)?(\\w+)",
                        router.ask("GET /metrics", BEARER).body()))
                .containsExactlyInAnyOrderElementsOf(matches("`(\\w+)`", names));
    }

    @Test
    void pagesGiveEachSessionOnce() throws IOException {
        List<Room> rooms = new ArrayList<>();
        while (rooms.size() < 150) {
            rooms.add(Room.of(1, router.port));
        }
        List<Integer> listed = new ArrayList<>();
        for (long after = 0; after >= 0; ) {
            JsonNode page = router.ask("GET /api/sessions?limit=70&after=" + after, BEARER)
                    .json();
            assertThat(page.get("sessions").size()).isEqualTo(page.has("next") ? 70 : 10);
            page.get("sessions")
                    .forEach(session -> listed.add((int) session.get("id").asLong()));
            after = page.path("next").asLong(-1);
        }

        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(
                        rooms.stream().map(Room::session).toList());
        assertThat(router.ask("GET /api/sessions?search=" + idOf(rooms.get(7)), BEARER)
                        .json()
                        .get("sessions"))
                .hasSize(1);
        for (Room room : rooms) {
            room.close();
        }
    }

    @Test
    void theOperatorRemovesAMemberAndClosesTheSession() throws IOException {
        try (Room room = Room.of(3, router.port)) {
            String session = "?session=" + idOf(room);
            router.ask(
                            "POST /api/remove" + session + "&reason=spam&member="
                                    + room.member(2).id(),
                            BEARER)
                    .json();

            assertThat(room.member(2).receive().expect(Kind.LEFT_SESSION).payload())
                    .asString()
                    .endsWith("spam");
            router.ask("POST /api/close" + session, BEARER).json();
            for (StockClient member : room.allBut(room.member(2))) {
                member.receive().expect(Kind.MEMBER_LEFT);
                member.receive().expect(Kind.SESSION_CLOSED);
                assertThat(member.countOpenSessions()).isZero();
            }
            assertThat(router.ask("POST /api/close" + session, BEARER).status()).isEqualTo(404);
        }
    }

    @Test
    void aBanClosesThoseWhoAreThereAndKeepsThemOutUntilItIsLifted() throws IOException {
        try (StockClient player = StockClient.greeted(router.port)) {
            assertThat(router.ask("POST /api/ban?address=192.0.2.0/24", BEARER)
                            .json()
                            .get("closed")
                            .asInt())
                    .isZero();
            assertThat(router.ask("POST /api/ban?address=127.0.0.1", BEARER)
                            .json()
                            .get("closed")
                            .asInt())
                    .isOne();
            assertThat(player.receive().wording()).contains("your address");
        }
        try (StockClient again = new StockClient(router.port)) {
            assertThat(again.receive().wording()).contains("your address");
        }
        assertThat(router.metric("connections_closed_total{reason=\"denied\"}")).isEqualTo(2);

        router.ask("POST /api/unban?address=127.0.0.1", BEARER).json();
        StockClient.greeted(router.port).close();
        assertThat(Operated.waystation(0, "status", "--admin-port=" + router.adminPort, "--admin-token=" + TOKEN))
                .contains("serving on port " + router.port, "denied 2", "192.0.2.0/24")
                .doesNotContain("127.0.0.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /healthz?probe=1            | Accept: */*                            | 200 | ok
            GET /readyz                     | Host: router.example                   | 200 | ok
            GET /metrics                    | Accept: */*                            | 401 | needs the admin token
            GET /api/sessions               | Authorization: Bearer 0123456789abcde  | 401 | not the admin token
            POST /api/drain                 | Origin: http://elsewhere.example       | 401 | needs the admin token
            POST /api/drain                 | Cookie: token=0123456789abcdef         | 401 | needs the admin token
            POST /api/make-way              | Accept: */*                            | 401 | needs the admin token
            OPTIONS /api/drain              | Origin: http://elsewhere.example       | 405 | use POST
            GET /api/drain                  | Authorization: Bearer 0123456789abcdef | 405 | use POST
            POST /api/drain?second=5        | Authorization: Bearer 0123456789abcdef | 400 | unknown parameter 'second'
            POST /api/make-way              | Authorization: Bearer 0123456789abcdef | 409 | not draining
            POST /api/ban?address=10.1      | Authorization: Bearer 0123456789abcdef | 400 | not an address range
            POST /api/close                 | Authorization: Bearer 0123456789abcdef | 400 | 'session' is missing
            GET /api/sessions?limit=0       | Authorization: Bearer 0123456789abcdef | 400 | use 1 to 1000
            GET /api/sessions?search=%zz    | Authorization: Bearer 0123456789abcdef | 400 | not URL-encoded
            GET /../status.html             | Accept: */*                            | 404 | no such path
            GET /a b c                      | Accept: */*                            | 400 | takes plain HTTP
            """)
    void answersOrRefusesWithAReason(String request, String header, int status, String words) throws IOException {
        Answer answer = router.ask(request, header);

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.body()).contains(words);
        assertThat(answer.head()).doesNotContainIgnoringCase("access-control").contains("frame-ancestors 'none'");
        assertThat(router.metric("draining")).isZero();
    }

    @Test
    void neitherLargeRequestsNorIdleConnectionsKeepAHealthCheckOut() throws IOException {
        assertThat(router.ask("GET /" + "x".repeat(3000)).status()).isEqualTo(400);
        assertThat(router.ask("POST /api/ban", BEARER, "Content-Length: 5000", "Connection: close")
                        .status())
                .isEqualTo(413);
        List<Socket> idle = new ArrayList<>();
        while (idle.size() < 40) {
            idle.add(new Socket(InetAddress.getLoopbackAddress(), router.adminPort));
        }

        assertThat(router.ask("GET /healthz").status()).isEqualTo(200);
        idle.get(0).setSoTimeout(5000); // Well before its own deadline.
        assertThat(idle.get(0).getInputStream().read()).isEqualTo(-1);
        for (Socket socket : idle) {
            socket.close();
        }
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static String idOf(Room room) {
        return Integer.toUnsignedString(room.session());
    }
}
