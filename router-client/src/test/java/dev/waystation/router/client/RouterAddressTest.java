package dev.waystation.router.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.Fingerprint;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterAddressTest {
    private static final String PIN = "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff";

    @ParameterizedTest
    @CsvSource({
        "tcp://den:1, den:1, {}",
        "TLS://Den, tls://den:47800, {via=tls}",
        "tls://[::1]:9/?pin=" + PIN + ", tls://[::1]:9?pin=" + PIN + ", {pin=" + PIN + "}",
        "ws://den/, ws://den:80, {via=ws}",
        "wss://den/Play/v1, wss://den:443/Play/v1, '{via=wss, path=/Play/v1}'",
        "wss://den:1?pin=" + PIN + ", wss://den:1?pin=" + PIN + ", '{via=wss, pin=" + PIN + "}'",
    })
    void theTransportPathAndPinSurviveTextAndLinks(String typed, String written, String parameters) {
        RouterAddress address = RouterAddress.parse(typed);
        assertThat(address).hasToString(written).isEqualTo(RouterAddress.parse(written));
        assertThat(address.linkParameters()).hasToString(parameters);
        assertThat(RouterAddress.fromLink(address.authority(), address.linkParameters()))
                .isEqualTo(address);
    }

    @Test
    void aPinIsReadAsOpenSslPrintsItAndIsNeverDropped() {
        Fingerprint printed = Fingerprint.parse(PIN.toUpperCase(Locale.ROOT).replaceAll("(..)(?!$)", "$1:"));
        RouterAddress pinned = RouterAddress.of("den", 1).pinned(printed);
        assertThat(pinned.withHost("home.example", 2)).hasToString("tls://home.example:2?pin=" + PIN);
        assertThatThrownBy(() -> pinned.over(Transport.TCP)).hasMessageContaining("certificate to pin");
        assertThatThrownBy(() -> RouterAddress.fromLink("den:1", Map.of("via", "ws", "pin", PIN)))
                .hasMessageContaining("certificate to pin");
    }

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
                "http://den:1",
                "tls://",
                "tls://den/path",
                "tls://ada@den",
                "tls://den?pin=abc",
                "tls://den?pn=" + PIN,
                "ws://den?pin=" + PIN,
                "ws://den/a b",
                "ws://den/a\r\nHost: b",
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
