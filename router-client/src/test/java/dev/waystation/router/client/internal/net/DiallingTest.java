package dev.waystation.router.client.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiallingTest {
    private static List<InetAddress> addresses(String literals) throws IOException {
        List<InetAddress> addresses = new ArrayList<>();
        for (String literal : literals.split(" ", -1)) {
            addresses.add(InetAddress.getAllByName(literal)[0]);
        }
        return addresses;
    }

    @Test
    void theFamiliesTakeTurnsInTheResolversOrder() throws IOException {
        assertThat(Dialler.interleave(
                        addresses("::1 ::2 ::3 ::4 127.0.0.1 127.0.0.2").toArray(new InetAddress[0])))
                .isEqualTo(addresses("::1 127.0.0.1 ::2 127.0.0.2 ::3 ::4"));
    }

    @ParameterizedTest
    @CsvSource({"play.example, 32", "db1, 4", "10.0.0.1, 1", "fe80::a%eth0, 1"})
    void aNameIsSpeltInAsManyWaysAsItCanBeWhileTheJvmRemembersOne(String host, int ways) {
        assertThat(LongStream.range(-16, 16)
                        .mapToObj(second -> Resolver.spelling(host, second))
                        .distinct())
                .hasSize(ways)
                .allMatch(host::equalsIgnoreCase);
    }

    @ParameterizedTest
    @CsvSource({
        "wss://play.example/a, play.example",
        "ws://play.example, play.example",
        "ws://play.example:443, play.example:443",
        "wss://[fe80::1%eth0]:80, [fe80::1]:80"
    })
    void theHostHeaderIsABrowsers(String address, String host) {
        assertThat(WebSocketStream.request(RouterAddress.parse(address), "key")).contains("\r\nHost: " + host + "\r\n");
    }
}
