package dev.waystation.cli.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Run;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Invites, passwords, properties, the owner's powers and tickets, on a private router that also offers TLS. */
class ChatLobbyTest {
    private static final String KEY = "correct horse battery staple";
    private static final TlsIdentity IDENTITY = TlsIdentity.pem(TlsIdentity.newSelfSignedPem());

    @AutoClose
    private final Router router =
            Router.onLoopback().accessKey(KEY).tls(IDENTITY).start();

    private RouterAddress address = RouterAddress.of(router.localAddress());

    @TempDir
    Path folder;

    ChatLobbyTest() throws IOException {}

    private Run run(String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--router", address.toString(), "--timeout", Run.PATIENCE_SECONDS + "s"));
        return new Run(Map.of("WAYSTATION_ACCESS_KEY", KEY), all.toArray(String[]::new));
    }

    private static String invite(Run creator, String part) {
        Matcher line = Pattern.compile("Invite: code (?<code>\\S+), link (?<link>\\S+)")
                .matcher(creator.shows(", link ").out());
        assertThat(line.find()).isTrue();
        return line.group(part);
    }

    @Test
    void aPrivateRouterIsAskedWithItsKey() throws Exception {
        run("ping", "-c", "1").exitsWith(0);
        for (String command : List.of("ping", "browse", "chat")) {
            Run refused = run(command, "--access-key", "another key altogether")
                    .exitsWith(1)
                    .shows("see --access-key");
            assertThat(refused.out() + refused.err()).doesNotContain("altogether");
        }
    }

    @Test
    void aLinkCarriesThePinAndACodeMayBeTypedAnyhow() throws Exception {
        address = address.pinned(router.fingerprint().orElseThrow());
        Run ada = run("chat", "Den", "--unlisted", "--password", "pw");
        String code = invite(ada, "code");

        assertThat(run("browse").exitsWith(0).out()).contains("0 open sessions");
        run("chat", code).exitsWith(1).shows("needs a password (see --password)");
        run("chat", code, "--password", "no").exitsWith(1).shows("not the session's password");
        run("chat", "--invite", code.toLowerCase(Locale.ROOT).replace('-', ' '), "--password", "pw")
                .endInput()
                .exitsWith(0);
        new Run("chat", invite(ada, "link"), "--password", "pw", "--access-key", KEY)
                .type("hello")
                .endInput()
                .exitsWith(0)
                .shows("at tls://");
        ada.shows("] hello").endInput().exitsWith(0);
    }

    @Test
    void aLastingKeyGivesTheSameInviteAgain() throws Exception {
        String key = folder.resolve("club.pem").toString();
        Run first = run("chat", "--lasting-key", key);
        String link = invite(first, "link");

        assertThat(invite(run("chat", "--lasting-key", key).endInput().exitsWith(0), "link"))
                .isEqualTo(link);
        first.exitsWith(1).shows("new session under this invite");
    }

    @Test
    void browseShowsAndFiltersByProperties() throws Exception {
        Run ada =
                run("chat", "Ice", "--property", "map=ice", "--password", "pw").shows("map=ice");
        Run ben = run("chat", "Sand").type("/set map \u001b[2Jsand").shows("map=\\u001b[2Jsand");

        assertThat(run("browse", "--where", "map=ice").exitsWith(0).out())
                .containsPattern("Ice .* yes +map=ice")
                .doesNotContain("Sand");
        assertThat(run("browse", "--json").exitsWith(0).out())
                .contains("\"hasPassword\":true,\"properties\":{\"map\":\"ice\"}")
                .doesNotContain("\u001b");
        run("browse", "--where", "map").exitsWith(2).shows("not KEY=VALUE");
        run("chat", "Sand", "--password", "pw").exitsWith(2).shows("is open to all");
        ada.endInput().exitsWith(0);
        ben.endInput().exitsWith(0);
    }

    @Test
    void strangersAreMatchedAndTheSessionChangesHands() throws Exception {
        Run ada = run("chat", "--quick", "--name", "Ada").shows("You created");
        Run ben = run("chat", "--quick", "--name", "Ben").type("/my avatar = fox");
        ada.shows("Ben: avatar=fox").type("/who").shows("Ben {avatar=fox}");
        Run cy = run("chat", "--quick", "--name", "Cy").shows("You joined");

        ada.shows("Cy joined").type("/owner Cy");
        cy.shows("You own the session now").type("/ban Ada rude");
        ada.exitsWith(1).shows("banned you: rude");
        cy.shows("Ada was banned").endInput().exitsWith(0);

        ben.shows("You own the session now");
        run("chat").exitsWith(1).shows("your address is banned");
        Run.eventually(() -> assertThat(ben.type("/ping").out()).containsPattern("Round trip: [0-9.]+ ms"));
        ben.endInput().exitsWith(0);
    }

    @Test
    void aTicketTakesTheSeatOverAndAStaleOneIsPassedBy() throws Exception {
        Path ticket = folder.resolve("ben.ticket");
        String[] ben = {"chat", "--name", "Ben", "--ticket", ticket.toString()};
        Run ada = run("chat", "--name", "Ada").shows("You created");
        Run first = run(ben).shows("You joined");
        String saved = Files.readString(ticket);

        run(ben).shows("You have your seat back").type("again").endInput().exitsWith(0);

        first.exitsWith(1);
        ada.shows("Ben is back, and may have missed messages").shows("Ben] again");
        assertThat(ticket).doesNotExist();
        Files.writeString(ticket, saved);
        run(ben).endInput().exitsWith(0).shows("Your last seat is gone").shows("You joined");
        Files.writeString(ticket, "my novel");
        run(ben).exitsWith(2).shows("that is not a ticket");
        assertThat(ticket).hasContent("my novel");
        ada.endInput().exitsWith(0);
    }
}
