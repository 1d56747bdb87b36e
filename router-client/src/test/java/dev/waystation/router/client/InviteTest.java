package dev.waystation.router.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.protocol.internal.crypto.InviteCode;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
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
                "waystation://play.example/K0Q1%202XVD",
                "Come and play: " + LINK + " see you later ok",
                "[12:01] Ada: are you coming to " + LINK + "?\r\n[12:02] Ben: well-done",
                "[" + LINK + "](" + LINK + ")",
                "<a href=\"" + LINK + "\">join</a>",
                "<" + LINK + "|my game>",
                "||**__" + LINK + "__**||",
                "waystation://play\\.example:47800/K0Q1\\-2XVD",
                "快来加入「" + LINK + "」吧。",
                "加入" + LINK + "吧",
                "\u200f" + LINK + "\u200f، تعال؟",
                LINK + "।",
                "¿" + LINK + "—vienes?",
                "come and join K0Q1-2XVD",
                "come join this K0Q1-2XVD",
                "y/n? the code is *k0q1-2xvd*, well-done in 2026-2027",
                "コードはK0Q12XVDです。",
                "【koqi 2xud】"
            })
    void readsWhatPeopleTypeAndPaste(String text) {
        assertThat(Invite.parse(text, USUAL)).hasToString(LINK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a:1,b:2,[::1]:3", "wss://a/play,wss://b/play", "tls://a?pin=AB,tls://b?pin=CD"})
    void theLinkOfASessionThatCanMoveNamesOtherRoutersToo(String addresses) {
        RouterAddress fleet = RouterAddress.parse(addresses.replace("AB", PIN).replace("CD", "cd".repeat(32)));
        Invite invite =
                Invite.atAnyOf(fleet, InviteCode.parse("K0Q1-2XVD"), null).withTag("hub");

        Invite pasted = Invite.parse("color=red? join (" + invite + ").");

        assertThat(pasted).isEqualTo(invite).hasToString(invite.toString());
        assertThat(pasted.router()).isEqualTo(fleet);
        assertThat(Invite.parse(invite.code(), fleet).toString()).doesNotContain("or=");
    }

    @Test
    void aLinkNamesThreeRoutersAtMostAndNoneThatIsReachedInAnotherWay() {
        RouterAddress fleet = RouterAddress.parse("a:1,ws://b:2,c:3,d:4,e:5");

        assertThat(Invite.atAnyOf(fleet, InviteCode.parse("K0Q1-2XVD"), null))
                .hasToString("waystation://a:1/K0Q1-2XVD?or=c:3+d:4");
        for (String damaged : List.of("?or=", "?or=b:2+", "?or=b:99999", "?pin=" + PIN + "&or=b:2")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Invite.parse(LINK + damaged))
                    .withMessageContaining("damaged at");
        }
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
            go waystation://a/K0Q1-2XVD? pin=ab   | damaged at "pin"
            go waystation://a/K0Q1-2XVD-3A8Z      | looks like waystation://
            K0Q1-2XVD or 157M-53TB                | 2 different invites
            come and play                         | this has 11
            """)
    void namesWhatIsWrongWithoutRepeatingTheCode(String text, String problem) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Invite.parse(text, USUAL))
                .withMessageContaining(problem)
                .withMessageNotContaining("K0Q1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"see #.", "_#_", "~~#~~", "&lt;#&gt;", "（#）。", "[join](#), or #"})
    void parametersSurviveTheirSurroundings(String around) {
        String link = "waystation://[::1]:1/157M-53TB-700Y-AFWV-3A8Z?via=wss&path=/a&pin=" + PIN + "&tag=a_b";
        Invite invite = Invite.parse(link);

        assertThat(Invite.parse(around.replace("#", link))).isEqualTo(invite);
        assertThat(Invite.parse(around.replace("#", link.replace("&", "&amp;"))))
                .isEqualTo(invite);
    }

    @ParameterizedTest
    @ValueSource(strings = {"157M-53TB 700Y-AFWV 3A8Z", "it is 157M-53TB-700Y-AFWV-3A8Z, ok", "157m53tb700yafwv3a8z"})
    void aLastingCodeIsNeverTakenForAShortOne(String text) {
        assertThat(Invite.parse(text, USUAL).code()).isEqualTo("157M-53TB-700Y-AFWV-3A8Z");
    }

    @Test
    void aKeyOfAnotherAlgorithmIsRefusedAtOnce() throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("X25519").generateKeyPair();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SessionOptions.named("Den").lastingCode(keys))
                .withMessageContaining("needs an Ed25519 key");
    }
}
