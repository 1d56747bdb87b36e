package dev.waystation.it.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Log;
import dev.waystation.it.support.Namespace;
import dev.waystation.it.support.Program;
import dev.waystation.router.client.Invite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Five players, each a process on a machine of its own, lose one host after another until one player is left. */
@Tag("ci")
class HostKillsTest {
    private static final List<String> NAMES = List.of("Ada", "Ben", "Cy", "Dee", "Eve");

    /** The last player waits this long before it plays on without a host who is merely silent. */
    private static final int GRACE_SECONDS = 20;

    enum Ending {
        QUITS,
        IS_KILLED,
        IS_UNPLUGGED
    }

    private final Log log = new Log();
    private final Namespace lan = new Namespace();
    private final List<Namespace> machines = new ArrayList<>();
    private final List<Program> started = new ArrayList<>();
    private final Map<String, Program> players = new LinkedHashMap<>();

    HostKillsTest() throws IOException {}

    static Stream<List<Ending>> endings() {
        return Boolean.getBoolean("full")
                ? Stream.of(Ending.values()).map(ending -> Collections.nCopies(NAMES.size() - 1, ending))
                : Stream.of(List.of(Ending.IS_KILLED, Ending.QUITS, Ending.IS_KILLED, Ending.IS_KILLED));
    }

    @AfterEach
    void endAll() throws IOException {
        started.forEach(Program::discard);
        for (Namespace machine : machines) {
            machine.close();
        }
        lan.close();
    }

    @ParameterizedTest
    @MethodSource("endings")
    void theGameGoesOnDownToTheLastPlayer(List<Ending> endings) throws Exception {
        lan.run("ip link add switch type bridge; ip link set switch up");
        start("Ada");
        String invite = log.awaitLine(0, "Ada: invite ");
        for (String guest : NAMES.subList(1, NAMES.size())) {
            start(guest, invite);
        }
        String host = awaitAgreement(invite, new ArrayList<>());
        assertThat(host).isEqualTo("Ada");
        assertDiscoveryFindsOnly(host);

        for (Ending ending : endings) {
            end(players.remove(host), ending);
            List<Long> pauses = new ArrayList<>();
            host = awaitAgreement(invite, pauses);
            assertDiscoveryFindsOnly(host);
            System.out.printf(
                    "Host kills: the host %s and leaves %d, who pause for %s%n",
                    ending, players.size(), Pauses.describe(pauses));
        }
        assertThat(players).containsOnlyKeys(host);
    }

    private void start(String name, String... invite) throws IOException {
        Namespace machine = new Namespace();
        machines.add(machine);
        machine.connect(name, addressOf(name) + "/24", lan, "10.8.0." + machines.size() + "/32");
        lan.run("ip link set " + name + " master switch");
        machine.run("ip route add default dev " + name);
        Object[] arguments = Stream.concat(Stream.of(name, NAMES.size(), GRACE_SECONDS), Stream.of(invite))
                .toArray();
        Program player = new Program(name, log, List.of(), LanPlayer.class, arguments).in(machine);
        started.add(player);
        players.put(name, player.start());
    }

    private void end(Program host, Ending ending) throws IOException, InterruptedException {
        host.expectExit();
        switch (ending) {
            case QUITS -> host.tell("quit");
            case IS_KILLED -> host.kill();
            case IS_UNPLUGGED -> lan.run("ip link set " + host.name + " nomaster");
        }
    }

    /** Returns who hosts. */
    private String awaitAgreement(String invite, List<Long> pauses) throws IOException, InterruptedException {
        int place = log.end();
        for (Program player : players.values()) {
            player.tell(Integer.toString(players.size()));
        }
        Set<String> states = new HashSet<>();
        for (String name : players.keySet()) {
            pauses.add(Long.parseLong(log.awaitLine(place, name + ": pause ")));
            states.add(log.awaitLine(place, name + ": state "));
        }
        assertThat(states)
                .singleElement()
                .asString()
                .contains(Invite.parse(invite).code());
        return states.iterator().next().split(" ", 2)[0];
    }

    /** The last player has nobody else to search for it, and may find its own router on loopback. */
    private void assertDiscoveryFindsOnly(String host) throws IOException, InterruptedException {
        int place = log.end();
        String searcher = players.keySet().stream()
                .filter(name -> !name.equals(host))
                .findFirst()
                .orElse(host);
        players.get(searcher).tell("search");
        String found = log.awaitLine(place, searcher + ": found ");
        assertThat(found.replace("127.0.0.1", addressOf(searcher))).isEqualTo("[" + addressOf(host) + "]");
    }

    private static String addressOf(String name) {
        return "10.7.0." + (NAMES.indexOf(name) + 1);
    }
}
