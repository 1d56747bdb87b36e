package dev.waystation.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.containers.Lab.Port;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testcontainers.containers.Network;

@Tag("ci")
@ExtendWith(NeedsEngine.class)
class RestartTest {
    private static final String ROUTER = "10.231.17.10";
    private static final int SESSIONS = 100;

    @RegisterExtension
    final Lab lab = new Lab();

    /** The pause is printed and not judged, since it depends on the machine. */
    @Test
    void aHundredSessionsPlayThroughARestartAndLoseNothing() throws IOException {
        List<String> flags = CapacityTest.flagsOfTheLauncher();
        Network lan = lab.network("10.231.17.0/24");
        Machine server = lab.machine(new Port(lan, ROUTER));
        Program first = server.serve(flags, "--state", "/tmp/state");
        Program players =
                lab.machine(new Port(lan, "10.231.17.11")).start(Tournament.class, ROUTER, Integer.toString(SESSIONS));
        players.awaitLine("playing");

        server.start(Terminate.class);
        assertThat(first.awaitExit()).as("%s", first).isZero();
        Program second = server.serve(flags, "--state", "/tmp/state");

        String report = players.awaitLine("sent .*");
        System.out.println("Restart with " + SESSIONS + " sessions: " + report);
        assertThat(report).matches("sent (\\d+), heard \\1, resumes " + 2 * SESSIONS + ", .*");
        assertThat(second.lines()).noneMatch(line -> line.contains(" ERROR "));
    }
}
