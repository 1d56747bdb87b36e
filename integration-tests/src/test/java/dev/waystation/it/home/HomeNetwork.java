package dev.waystation.it.home;

import dev.waystation.it.support.Namespace;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A computer, its gateway and a friend's computer beyond that, in three namespaces that reach nothing else. The friend has no
 * route into the home, so only a port that the gateway forwards lets them in.
 */
final class HomeNetwork implements AutoCloseable {
    /** miniupnpd maps nothing on the ranges that are reserved for examples. */
    static final String PUBLIC = "11.0.0";

    static final String PROVIDERS_NAT = "100.64.0";

    private final String miniupnpd = Tools.require("miniupnpd", "miniupnpd-nftables");
    private final String nft = Tools.require("nft", "nftables");
    final Namespace computer = new Namespace();
    final Namespace friend = new Namespace();
    private final Namespace gateway = new Namespace();
    private Process daemon;

    /** The gateway is number 1 of the outside network. Inside it is not, so that it has to be found by its route. */
    HomeNetwork(String outside) throws IOException {
        gateway.connect("lan", "192.168.7.254/24", computer, "192.168.7.20/24");
        gateway.connect("wan", outside + ".1/24", friend, outside + ".2/24");
        computer.run("ip route add default via 192.168.7.254");
        gateway.run("echo 1 >/proc/sys/net/ipv4/ip_forward; " + nft + " " + """
                'table inet filter {
                    chain miniupnpd {}
                    chain postrouting_miniupnpd {}
                    chain prerouting_miniupnpd {}
                    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
                }'""");
    }

    /** Starts the gateway's daemon with these lines in its settings. */
    void startMiniupnpd(Path folder, String... settings) throws IOException {
        Path log = folder.resolve("miniupnpd.log");
        Path config = Files.writeString(
                folder.resolve("miniupnpd.conf"),
                "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\nuuid=00000000-0000-0000-0000-000000000001\n"
                        + String.join("\n", settings) + "\n");
        daemon = new ProcessBuilder(gateway.command(
                        miniupnpd,
                        "-d",
                        "-f",
                        config.toString(),
                        "-P",
                        folder.resolve("pid").toString()))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Patience.await("miniupnpd's port").until(() -> gateway.run("ss -Hlun").matches("(?s).*:(1900|5351) .*"));
    }

    /** The gateway's rules, which have a {@code dnat} for each mapping. */
    String forwarding() throws IOException {
        return gateway.run(nft + " list chain inet filter prerouting_miniupnpd");
    }

    @Override
    public void close() throws IOException {
        try (computer;
                friend;
                gateway) {
            if (daemon != null) {
                daemon.destroyForcibly().onExit().join();
            }
        }
    }
}
