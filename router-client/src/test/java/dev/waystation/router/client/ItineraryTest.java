package dev.waystation.router.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.FleetMessage.Redirect;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ItineraryTest {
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
        assertThat(Itinerary.choose(addresses(offered), address(current))).isEqualTo(address(expected));
    }

    @Test
    void redirectsHaveAnEnd() throws PayloadException {
        Itinerary itinerary = new Itinerary(address("a:1"));
        Redirect onwards = new Redirect(addresses("a:1"), false, false);
        for (int hop = 0; hop < Itinerary.MAX_REDIRECTS; hop++) {
            assertThat(itinerary.mayBeRedirected()).isTrue();
            itinerary.follow(onwards);
        }
        assertThat(itinerary.mayBeRedirected()).isFalse();
        assertThatThrownBy(() -> itinerary.follow(onwards)).isInstanceOf(PayloadException.class);
    }

    @Test
    void anOptionalRedirectThatFailsLeadsBackToTheSameRouterOnce() throws PayloadException {
        Itinerary itinerary = new Itinerary(address("balancer:1, other:1"));
        itinerary.onWelcome();
        itinerary.onHome(addresses("a:1"));
        itinerary.follow(new Redirect(addresses("b:1"), false, true));
        itinerary.onWelcome();

        assertThat(itinerary.fallBack()).isTrue();
        assertThat(itinerary.next()).isEqualTo(address("a:1"));
        assertThat(itinerary.mayBeRedirected()).isFalse();
        assertThat(itinerary.fallBack()).isFalse();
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
