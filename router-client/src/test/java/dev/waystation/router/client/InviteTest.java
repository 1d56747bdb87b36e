package dev.waystation.router.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.security.KeyPair;
import java.security.KeyPairGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InviteTest {
    private static final String LINK = "waystation://play.example:47800/K0Q1-2XVD";
    private static final String PIN = "ab".repeat(32);
    private static final RouterAddress USUAL = RouterAddress.parse("play.example");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "K0Q1-2XVD",
                "k0q12xvd",
                " koqi 2xud\r\n",
                "K O Q L - 2 X V D",
                "K0Q1\u20132XVD.",
                "\uFEFF\u201cK0Q1\u00a02XVD\u201d",
                "\uFF2B0Q1\u200b2XVD",
                "\u043a\u043eq1-2\u0445vd",
                "k0q\u0131-2xvd",
                "WAYSTATION://Play.Example/koqi2xvd/",
                "<" + LINK + ">",
                "(" + LINK + ").",
                "waystation://play.example/K0Q1%202XVD"
            })
    void readsWhatPeopleTypeAndPaste(String text) {
        assertThat(Invite.parse(text, USUAL)).hasToString(LINK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[::1]:1", "10.0.0.1", "tls://a.example", "tls://a:9?pin=", "ws://a/b/c.d", "wss://a/play?pin="})
    void aLinkCarriesAllOfItsRoutersAddress(String address) {
        RouterAddress router = RouterAddress.parse(address.endsWith("=") ? address + PIN : address);
        Invite invite = Invite.parse("K0Q1-2XVD", router).withTag("hub_1");

        Invite read = Invite.parse(invite.toString(), USUAL);

        assertThat(read).isEqualTo(invite);
        assertThat(read.router()).isEqualTo(router);
        assertThat(read.tag()).contains("hub_1");
        assertThat(read.withHost("home.example", 5).router()).isEqualTo(router.withHost("home.example", 5));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                    | this has 0
            K0Q1-2XV                              | this has 7
            K0Q1-2XV#                             | this has "#"
            https://a/K0Q1-2XVD                   | looks like waystation://
            waystation://a/                       | looks like waystation://
            waystation://a:0/K0Q1-2XVD            | the port must be
            waystation:///K0Q1-2XVD               | it has no host
            waystation://a/K0Q1-2XVD?pin=ab       | names no router
            waystation://a/K0Q1-2XVD?amp;pin=ab   | damaged at "amp;pin"
            waystation://a/K0Q1-2XVD?tag=a&tag=b  | damaged at "tag"
            waystation://a/K0Q1-2XVD?tag=a+b      | tag is 1 to 128
            """)
    void namesWhatIsWrongWithoutRepeatingTheCode(String text, String problem) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Invite.parse(text, USUAL))
                .withMessageContaining(problem)
                .withMessageNotContaining("K0Q1");
    }

    @Test
    void aKeyOfAnotherAlgorithmIsRefusedAtOnce() throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("X25519").generateKeyPair();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SessionOptions.named("Den").lastingCode(keys))
                .withMessageContaining("needs an Ed25519 key");
    }
}
