package dev.waystation.router.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterAddressTest {
    @ParameterizedTest
    @CsvSource({
        "Play.Example, play.example, 47800",
        "play.example:1, play.example, 1",
        "'  192.168.1.5:65535\t', 192.168.1.5, 65535",
        "'\u00a0den\u200b', den, 47800",
        "[::1]:4000, ::1, 4000",
        "[::1], ::1, 47800",
        "::1, ::1, 47800",
        "2001:DB8::1:4000, 2001:db8::1:4000, 47800",
        "[fe80::1%Eth0]:9, fe80::1%Eth0, 9",
        "::ffff:10.0.0.1, ::ffff:10.0.0.1, 47800",
    })
    void readsWhatPeopleType(String typed, String host, int port) {
        RouterAddress address = RouterAddress.parse(typed);
        assertThat(address.host()).isEqualTo(host);
        assertThat(address.port()).isEqualTo(port);
        assertThat(RouterAddress.parse(address.toString())).isEqualTo(address);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                ":4000",
                "den:",
                "den:0",
                "den:65536",
                "den:-1",
                "den:99999999999",
                "den:http",
                "den 4000",
                "47800",
                "192.168.1",
                "256.1.1.1",
                "[::1",
                "[::1]4000",
                "[den]:1",
                "::1:47800",
                "a:b:c",
                "tcp://den:1",
                "den..example",
                "a\nb"
            })
    void anythingElseIsShownTheAcceptedForms(String typed) {
        assertThatThrownBy(() -> RouterAddress.parse(typed))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("use host, host:port, [::1]:port")
                .hasMessageNotContaining("\n");
    }
}
