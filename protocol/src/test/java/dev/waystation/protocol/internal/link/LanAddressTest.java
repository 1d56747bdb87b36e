package dev.waystation.protocol.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanAddressTest {
    /** A star marks the default route, and a tilde a point-to-point adapter. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            an overlay network  | 10.147.17.5/24 25.1.2.3/8 192.168.7.10/24*   | 192.168.7.10 10.147.17.5 25.1.2.3
            a VPN for all       | 10.5.0.2/32* 192.168.7.10/24                 | 192.168.7.10 10.5.0.2
            a modem             | 192.168.7.10/24 203.0.113.7/32*~             | 203.0.113.7 192.168.7.10
            no route            | 172.17.0.1/16 10.8.0.2/24~ 192.168.1.20/24   | 192.168.1.20 10.8.0.2 172.17.0.1
            self-assigned       | 169.254.3.3/16 fe80::1/64 172.17.0.1/16      | 172.17.0.1 169.254.3.3
            IPv6 alone          | 172.17.0.1/16 2001:db8::5/64                 | 2001:db8:0:0:0:0:0:5 172.17.0.1
            no network          | 127.0.0.1/8 ::1/128                          | ''
            """)
    void theAddressThatNeighboursReachComesFirst(String machine, String adapters, String expected) throws IOException {
        List<LanAddress> all = new ArrayList<>();
        for (String adapter : adapters.split(" ", -1)) {
            String[] parts = adapter.split("[/*~]", -1);
            all.add(new LanAddress(
                    InetAddress.getAllByName(parts[0])[0],
                    Integer.parseInt(parts[1]),
                    adapter.contains("~"),
                    adapter.contains("*")));
        }

        List<String> ranked =
                LanAddress.rank(all).stream().map(InetAddress::getHostAddress).toList();

        assertThat(String.join(" ", ranked)).as(machine).isEqualTo(expected);
    }
}
