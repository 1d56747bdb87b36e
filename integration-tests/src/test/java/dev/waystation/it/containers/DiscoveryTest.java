package dev.waystation.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.it.containers.Lab.Port;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testcontainers.containers.Network;

/** Real broadcasts, on networks that lead nowhere else. */
@ExtendWith(NeedsEngine.class)
class DiscoveryTest {
    @RegisterExtension
    final Lab lab = new Lab();

    /** A guess of /24 would probe the wrong address here, and 255.255.255.255 has no route. */
    @Test
    void aPlayerFindsAndJoinsASessionAcrossASlash22WithNoDefaultRoute() throws IOException {
        Network lan = lab.network("10.231.4.0/22");
        Program host = hostOn(lab.machine(new Port(lan, "10.231.7.20")), "Den");
        Machine laptop = lab.machine(new Port(lan, "10.231.4.30"));
        assertThat(laptop.run("/bin/ip", "route")).contains("10.231.4.0/22").doesNotContain("default");

        JsonNode found = laptop.browse();

        assertThat(summary(found)).containsExactly("Den at 10.231.7.20:47800");
        String address = found.at("/routers/0/address").asText();
        String session = found.at("/routers/0/sessions/0/id").asText();
        laptop.start(Player.class, "Guest", "talk", address, session);
        host.awaitLine("heard Guest");
    }

    @Test
    void aFirstInterfaceThatIsADeadEndDoesNotHideTheOthers() throws IOException {
        Network deadEnd = lab.network("10.231.8.0/24");
        Network unplugged = lab.network("10.231.9.0/24");
        Network lan = lab.network("10.231.10.0/24");
        hostOn(lab.machine(new Port(lan, "10.231.10.20")), "Den");
        Machine laptop = lab.machine(
                new Port(deadEnd, "10.231.8.30"), new Port(unplugged, "10.231.9.30"), new Port(lan, "10.231.10.30"));
        laptop.run("/bin/ip", "route", "add", "default", "dev", "eth0"); // As a VPN does.
        laptop.run("/bin/ip", "link", "set", "eth1", "down");

        assertThat(summary(laptop.browse())).containsExactly("Den at 10.231.10.20:47800");
    }

    @Test
    void twoRoutersAreMergedInOneListAndOneThatHasTwoPathsIsListedOnce() throws IOException {
        Network cable = lab.network("10.231.12.0/24");
        Network wifi = lab.network("10.231.13.0/24");
        hostOn(lab.machine(new Port(cable, "10.231.12.20"), new Port(wifi, "10.231.13.20")), "Attic");
        hostOn(lab.machine(new Port(wifi, "10.231.13.21")), "Cellar");
        Machine laptop = lab.machine(new Port(cable, "10.231.12.30"), new Port(wifi, "10.231.13.30"));

        JsonNode found = laptop.browse();

        assertThat(found.get("routers")).hasSize(2);
        assertThat(summary(found))
                .satisfiesExactlyInAnyOrder(
                        row -> assertThat(row).isIn("Attic at 10.231.12.20:47800", "Attic at 10.231.13.20:47800"),
                        row -> assertThat(row).isEqualTo("Cellar at 10.231.13.21:47800"));
    }

    private static Program hostOn(Machine machine, String session) {
        machine.serve("--discovery");
        Program host = machine.start(Player.class, session, "listen", "127.0.0.1");
        host.awaitLine("session \\d+");
        return host;
    }

    private static List<String> summary(JsonNode found) {
        List<String> sessions = new ArrayList<>();
        for (JsonNode router : found.get("routers")) {
            assertThat(router.has("error")).as("an error in %s", router).isFalse();
            for (JsonNode session : router.get("sessions")) {
                sessions.add(session.get("name").asText() + " at "
                        + router.get("address").asText());
            }
        }
        return sessions;
    }
}
