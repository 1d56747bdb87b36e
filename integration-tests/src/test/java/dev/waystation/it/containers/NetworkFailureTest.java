package dev.waystation.it.containers;

import static dev.waystation.it.support.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.containers.Lab.Port;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testcontainers.containers.Network;

@ExtendWith(NeedsEngine.class)
class NetworkFailureTest {
    private static final String SUBNET = "10.231.16.0/24";
    private static final String ROUTER = "10.231.16.10";

    /** Far beyond the keepalive that is set, and short of both its default and the kernel's own patience. */
    private static final Duration NOTICED_WITHIN = Duration.ofSeconds(40);

    @RegisterExtension
    final Lab lab = new Lab();

    /** Two mechanisms find them: keepalive probes only a connection that has nothing in flight. */
    @Test
    void playersWhoAreCutOffLoseTheirSeatsWhetherIdleOrBeingSentTo() throws IOException {
        Network lan = lab.network(SUBNET);
        // With no grace, our players are closed as stock ones are, and not first kept as away.
        Program router = lab.machine(new Port(lan, ROUTER)).serve("--keepalive", "4s", "--max-grace", "0s");
        Machine connected = lab.machine(new Port(lan, "10.231.16.11"));
        Machine doomed = lab.machine(new Port(lan, "10.231.16.12"));
        Program quietHost = connected.start(Player.class, "Quiet", "listen", ROUTER);
        Program talkingHost = connected.start(Player.class, "Talker", "talk", ROUTER);
        Program witness = connected.start(Player.class, "Witness", "listen", ROUTER, sessionOf(talkingHost));
        Program idle = doomed.start(Player.class, "Idle", "listen", ROUTER, sessionOf(quietHost));
        Program sentTo = doomed.start(Player.class, "SentTo", "listen", ROUTER, sessionOf(talkingHost));
        sessionOf(idle);
        sentTo.awaitLine("heard Talker");
        witness.awaitLine("heard Talker");

        doomed.unplug();

        quietHost.awaitLine("left Idle", NOTICED_WITHIN);
        talkingHost.awaitLine("left SentTo", NOTICED_WITHIN);
        witness.awaitLine("left SentTo");
        router.awaitLine(".*Idle.* closed \\(dead\\).*");
        router.awaitLine(".*SentTo.* closed \\(dead\\).*");

        // Those who said nothing for just as long, but can be reached, play on.
        int heard = witness.lines().size();
        await("the game to go on").until(() -> witness.lines().size() > heard + 10);
        assertThat(witness.isRunning()).isTrue();
        assertThat(quietHost.lines()).noneMatch(line -> line.startsWith("closed"));
        assertThat(router.lines())
                .filteredOn(line -> line.contains(" closed ("))
                .hasSize(2);
    }

    @Test
    void whenTheRouterIsKilledEachPlayerIsToldOnceAndItsSuccessorTakesThePort() throws IOException {
        Network lan = lab.network(SUBNET);
        Machine server = lab.machine(new Port(lan, ROUTER));
        Machine routerProcess = lab.machineBeside(server);
        routerProcess.serve("--max-grace", "5s"); // For which the players try to get back.
        Machine players = lab.machine(new Port(lan, "10.231.16.11"));
        Program host = players.start(Player.class, "Ada", "talk", ROUTER);
        Program guest = players.start(Player.class, "Ben", "listen", ROUTER, sessionOf(host));
        guest.awaitLine("heard Ada");

        routerProcess.kill();

        for (Program player : new Program[] {host, guest}) {
            assertThat(player.awaitExit()).as("%s", player).isZero();
            assertThat(player.lines()).endsWith("closed ROUTER_LOST").containsOnlyOnce("closed ROUTER_LOST");
        }
        server.serve();
        sessionOf(players.start(Player.class, "Ada", "talk", ROUTER));
    }

    private static String sessionOf(Program player) {
        return player.awaitLine("session \\d+").substring("session ".length());
    }
}
