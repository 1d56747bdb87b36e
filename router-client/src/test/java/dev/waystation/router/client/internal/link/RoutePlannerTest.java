package dev.waystation.router.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.FleetMessage.Redirect;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.RouterAddress;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutePlannerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:1             | ws://b:2 tls://b:3 b:4       | b:4
            a:1             | ws://b:2 tls://b:3           | tls://b:3
            ws://a:1        | b:4 wss://b:2/game           | wss://b:2/game
            tls://a:1       | b:4 tls://b:3                | tls://b:3
            tls://a:1       | b:4                          | tls://b:4
            tls://a:1       | ws://b:2                     | wss://b:2
            wss://a:1       | tls://b:3 ws://b:2/game      | wss://b:2/game
            tls://a:1?pin=# | b:4                          | tls://b:4?pin=#
            tls://a:1       | tls://b:3?pin=#              | tls://b:3?pin=#
            tls://a:1       | b:4,c:5                      | tls://b:4
            a:1             | quic://b:2 b:4               | b:4
            """)
    void aClientKeepsItsTransportAndNeverGivesUpEncryption(String current, String offered, String expected)
            throws PayloadException {
        assertThat(RoutePlanner.choose(addresses(offered), address(current))).isEqualTo(address(expected));
    }

    @Test
    void redirectsHaveAnEnd() throws PayloadException {
        RoutePlanner routes = new RoutePlanner(address("a:1"));
        Redirect onwards = new Redirect(addresses("a:1"), false, false);
        for (int hop = 0; hop < RoutePlanner.MAX_REDIRECTS; hop++) {
            assertThat(routes.mayBeRedirected()).isTrue();
            routes.follow(onwards);
        }
        assertThat(routes.mayBeRedirected()).isFalse();
        assertThatThrownBy(() -> routes.follow(onwards)).isInstanceOf(PayloadException.class);
    }

    @Test
    void anOptionalRedirectThatFailsLeadsBackToTheSameRouterOnce() throws PayloadException {
        RoutePlanner routes = new RoutePlanner(address("balancer:1, other:1"));
        routes.onWelcome();
        routes.onHome(addresses("a:1"));
        routes.follow(new Redirect(addresses("b:1"), false, true));
        routes.onWelcome();

        assertThat(routes.fallBack()).isTrue();
        assertThat(routes.next()).isEqualTo(address("a:1"));
        assertThat(routes.mayBeRedirected()).isFalse();
        assertThat(routes.fallBack()).isFalse();
    }

    @Test
    void severalAddressesReadBackAndArePinnedTogether() {
        RouterAddress both = address(" a , ws://b:2/game ");
        assertThat(both).isEqualTo(address("a").or(address("ws://b:2/game"))).isNotEqualTo(address("a"));
        assertThat(address(both.toString())).isEqualTo(both);
        assertThat(both.pinned(address("tls://a?pin=#").pin().orElseThrow()))
                .isEqualTo(address("tls://a?pin=#,wss://b:2/game?pin=#"));
        assertThatThrownBy(() -> address("a,,b")).hasMessageContaining("it has no host");
    }

    private static RouterAddress address(String text) {
        return RouterAddress.parse(withPin(text));
    }

    private static Addresses addresses(String words) {
        return new Addresses(Arrays.stream(withPin(words).split(" "))
                .map(word -> WireString.cut(word, Addresses.MAX_BYTES))
                .toList());
    }

    private static String withPin(String text) {
        return text.replace("#", "ab".repeat(32));
    }
}
