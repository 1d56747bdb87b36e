package dev.waystation.router.service.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class LanAddressTest {
    private static LanAddress.Candidate on(String name, int index, String address) throws IOException {
        return new LanAddress.Candidate(name, index, InetAddress.getAllByName(address)[0]);
    }

    @Test
    void aRealInterfaceWinsOverBridgesTunnelsAndSelfAssignedAddresses() throws IOException {
        LanAddress.Candidate loopback = on("lo", 1, "127.0.0.1");
        LanAddress.Candidate bridge = on("docker0", 2, "172.17.0.1");
        LanAddress.Candidate wifi = on("wlp3s0", 6, "192.168.1.20");
        List<LanAddress.Candidate> all = List.of(
                loopback,
                bridge,
                on("utun3", 3, "10.8.0.2"),
                on("eth0", 4, "169.254.3.3"),
                on("eth1", 5, "fe80::1"),
                wifi);

        assertThat(LanAddress.best(all)).contains(wifi.address());
        assertThat(LanAddress.best(List.of(loopback, bridge))).contains(bridge.address());
        assertThat(LanAddress.best(List.of(loopback))).isEmpty();
    }
}
