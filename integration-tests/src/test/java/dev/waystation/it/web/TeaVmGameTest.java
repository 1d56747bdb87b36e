package dev.waystation.it.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.web.BrowserGame.Move;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link BrowserGame} in Chromium. */
@Tag("ci")
@Timeout(300)
@ExtendWith(NeedsChromium.class)
class TeaVmGameTest {
    private static final long SEED = Long.getLong("parsers.seed", 1);
    private static final int CASES = Integer.getInteger("parsers.cases", 1000);
    private static final Move MOVE = new Move("Löwe 🦁", Long.MIN_VALUE + 1, -0.1f, 1e-300, List.of(-1, 300));

    /** What is put into the samples: syntax, spaces, invisible and look-alike characters, and halves of pairs. */
    private static final List<String> PIECES = List.of(
            ("/|:|::|?|&|=|,|.|-|_|%|%20|[|]|<|>|(|)|\"|\\|*|+|0|9|a|Z|O|l| |\t|\n|\0|\u0085|\u00a0|\u00ad|\u200b|\u200d|\u2028|\u202e|\u3000"
                            + "|\ufeff|\ufffd|«|»|“|。|–|é|e\u0301|İ|ı|ß|К|Ｋ|ﬁ|٣|😀|\ud83d|\ude00|\udb40\udc01|&amp;|waystation://")
                    .split("\\|"));

    @TempDir
    static Path folder;

    @AutoClose
    private static Site site;

    @AutoClose
    private static Chromium browser;

    @BeforeAll
    static void compileAndOpen() throws Exception {
        GameCompiler.writeGameJs(folder);
        site = new Site(folder);
        browser = new Chromium();
        browser.open(site.origin());
        browser.runAsync("window.game = await import('/game.js')");
    }

    @Test
    void playsWithTheSameApiAndIsToldWhatABrowserCannotDo() throws Exception {
        try (Router router = Router.onLoopback().webSocketPort(0).start();
                Session<Object> ada = BrowserGame.named("Ada")
                        .host(RouterAddress.parse(JavaPlayer.webSocketOf(router)), SessionOptions.named("Den"))) {
            ada.joined().await();
            List<Object> heard = new ArrayList<>();
            SessionListener<Object> listener = new SessionListener<>() {
                @Override
                public void onMemberJoined(Member member) {
                    ada.send(member.id(), MOVE);
                }

                @Override
                public void onMessage(Member from, Object message) {
                    heard.add(message);
                }

                @Override
                public void onMemberLeft(Member member, LeaveReason reason) {
                    heard.add(reason);
                }
            };

            browser.run("game.play(arguments[0])", ada.invite().orElseThrow().toString());
            Patience.await("the game to leave").until(() -> {
                ada.poll(listener);
                return heard.stream().anyMatch(LeaveReason.class::isInstance);
            });

            String noRouter = "cannot host: a browser cannot run a router; host on one by its ws:// or wss:// address";
            assertThat(heard)
                    .containsExactly(
                            MOVE,
                            "a browser cannot block; poll in each frame, or use dispatchOn",
                            noRouter,
                            noRouter,
                            "a browser cannot search the LAN; ask a router by its ws:// or wss:// address",
                            "WAITING [0] 2 15.0 LINK",
                            LeaveReason.LEFT);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aParserGivesTheSameAsOnTheJvm(Parser parser) throws IOException {
        Random random = new Random(SEED);
        List<String> samples = samplesFor(parser);
        List<String> inputs = new ArrayList<>(samples);
        while (inputs.size() < CASES) {
            inputs.add(mutate(samples.get(random.nextInt(samples.size())), parser, random));
        }
        inputs.addAll(longInputsFor(parser, random));
        List<String> spelt = inputs.stream().map(Parser::spell).toList();

        JsonNode answers = browser.run("""
                return arguments[1].map((input) => {
                  try { return game.parse(arguments[0], input); } catch (error) { return String(error); }
                });
                """, parser, spelt);

        List<String> expected = spelt.stream().map(parser::answer).toList();
        assertThat(IntStream.range(0, inputs.size())
                        .filter(i -> !answers.get(i).asText().equals(expected.get(i)))
                        .mapToObj(i -> "%n%.150s%n  JVM %.150s%n  TeaVM %.150s"
                                .formatted(
                                        Printable.quote(inputs.get(i)),
                                        expected.get(i),
                                        answers.get(i).asText()))
                        .limit(5))
                .isEmpty();
        assertThat(expected).filteredOn(answer -> answer.startsWith("gives")).hasSizeGreaterThan(CASES / 20);
    }

    private static List<String> samplesFor(Parser parser) {
        String pin = "0123456789abcdef".repeat(4);
        return switch (parser) {
            case LINK, LINK_OR_CODE ->
                List.of(
                        "waystation://play.example:47800/K7QM-2XWD",
                        "Join me: <waystation://[::1]:443/k7qm2xwd?via=wss&path=/game&tag=a_b>.",
                        "«waystation://10.0.0.1/K7QM-2XWD-0000-1111-ZZZZ?pin=" + pin + "»",
                        " “k7qm 2xwd”",
                        "K7QM 2XWD-0000 1111-ZZZZ",
                        "waystation://a.example/K7QM-2XWD?or=b.example:1+[::1]:2",
                        "well-done, the code is K7QM-2XWD!");
            case ADDRESS ->
                List.of(
                        "\u00a0Play.Example ",
                        "192.168.1.20:47800",
                        "[2001:db8::1]:80",
                        "::ffff:10.0.0.1",
                        "1:2:3:4:5:6:7:8",
                        "fe80::1%eth0",
                        "WSS://play.example/a/b?pin=" + pin,
                        "ws://a:1,tls://b:2");
            case TICKET ->
                List.of("\ufeffwaystation-ticket/1 000000000000000fF123456789abcdef wss://play.example:443/x\r\n");
            case NAME, TEXT_TO_BYTES -> List.of("", "Zoë 😀", "界".repeat(20));
            case BYTES_TO_TEXT ->
                List.of(
                        "a",
                        asChars("\ufeffZoë 界 😀".getBytes(UTF_8)),
                        "\u00c0\u00af",
                        "\u00e0\u0080\u00af",
                        "\u00ed\u00a0\u0080",
                        "\u00f4\u0090\u0080\u0080");
            case RECORD ->
                List.of(asChars(BrowserGame.MESSAGES.encode(MOVE)), asChars(BrowserGame.MESSAGES.encode("hé")));
        };
    }

    /** TeaVM's regular expressions recurse, and its charsets work in pieces of 512. */
    private static List<String> longInputsFor(Parser parser, Random random) {
        return switch (parser) {
            case TEXT_TO_BYTES ->
                IntStream.range(505, 515)
                        .mapToObj(size -> "a".repeat(size) + "😀")
                        .toList();
            case LINK, LINK_OR_CODE, ADDRESS, TICKET ->
                Stream.of(" ", "a", "A", "1", "-", "a.", "word, ")
                        .map(filler -> filler.repeat(7000 / filler.length()))
                        .flatMap(filler -> samplesFor(parser).stream()
                                .map(sample -> new StringBuilder(sample)
                                        .insert(random.nextInt(sample.length() + 1), filler)
                                        .toString()))
                        .toList();
            default -> List.of();
        };
    }

    private static String mutate(String sample, Parser parser, Random random) {
        StringBuilder text = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(4) == 0 ? random.nextInt(2) * text.length() : random.nextInt(text.length() + 1);
            String piece = parser == Parser.BYTES_TO_TEXT || parser == Parser.RECORD
                    ? String.valueOf((char) random.nextInt(256))
                    : PIECES.get(random.nextInt(PIECES.size()));
            text.replace(at, at + random.nextInt(2), random.nextInt(5) == 0 ? "" : piece);
        }
        return text.toString();
    }

    private static String asChars(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
