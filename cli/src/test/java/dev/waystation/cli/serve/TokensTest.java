package dev.waystation.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.RouterFixture;
import dev.waystation.cli.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The settings. The integration tests put tokens through a router's process. */
class TokensTest extends RouterFixture {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";

    @TempDir
    Path folder;

    @Test
    void theSecretIsNeverPrinted() throws Exception {
        Run good = check(SECRET, "--jwt-audience=chess").exitsWith(0).shows("jwt-secret");
        Run tooShort =
                check(SECRET.substring(1), "--jwt-audience=chess").exitsWith(2).shows("at least 32");

        assertThat(good.out() + good.err() + tooShort.out() + tooShort.err()).doesNotContain("abcdef");
    }

    @Test
    void halfASettingNeverLeavesTheRouterOpen() throws Exception {
        check(SECRET, "--port=0").exitsWith(2).shows("tokens need");
        check("", "--jwt-audience=chess").exitsWith(2).shows("tokens need");
        check(SECRET, "--jwt-audience=chess", "--jwt-keys=jwks.json")
                .exitsWith(2)
                .shows("either");
        check("", "--jwt-audience=chess", "--jwt-keys=" + folder.resolve("missing"))
                .exitsWith(1)
                .shows("no such file");
    }

    @Test
    void aChatKeepsItsAccountInAKeyFile() throws Exception {
        String key = folder.resolve("account.pem").toString();

        assertThat(accountWith(key)).matches("key:\\p{XDigit}{32}").isEqualTo(accountWith(key));
    }

    @Test
    void aChatSaysWhyItsTokenIsOfNoUse() throws Exception {
        run("chat", "--token=a.b.c").exitsWith(1).shows("takes no tokens (see --token)");
        run("chat", "--token=a.b.c", "--account-key=key.pem").exitsWith(2).shows("exclude each other");
        // The name is too long, so that this would not search the network even if the token let it.
        new Run("chat", "--token=a.b.c", "--name=" + "x".repeat(64))
                .exitsWith(2)
                .shows("name yours with --router");
    }

    private String accountWith(String key) throws Exception {
        Run chat = run("chat", "--create", "--account-key", key).type("/who").shows("<key:");
        return chat.endInput().exitsWith(0).out().replaceAll("(?s).*<(key:.*?)>.*", "$1");
    }

    private static Run check(String secret, String... more) throws IOException {
        return new Run(
                Map.of("WAYSTATION_JWT_SECRET", secret + "\n"),
                Stream.concat(Stream.of("serve", "--check-config", "--jwt-issuer=login"), Stream.of(more))
                        .toArray(String[]::new));
    }
}
