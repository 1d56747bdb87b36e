package dev.waystation.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.containers.Crowd.Load;
import dev.waystation.it.support.ProcessStatus;
import dev.waystation.it.support.RouterProcess;
import dev.waystation.it.support.RouterProcess.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures what a router with default settings holds in a container of 512 MiB. */
@ExtendWith(NeedsEngine.class)
@EnabledIfSystemProperty(named = "capacity", matches = "true", disabledReason = "on demand: -Dcapacity")
class CapacityTest {
    private static final long MEMORY_BYTES = 512 << 20;

    @RegisterExtension
    final Lab lab = new Lab();

    /** Of 256 MiB, 14 backlogs take 224, and each of the 18 players who are closed keeps the message it is reading. */
    @ParameterizedTest
    @CsvSource({"CONNECTIONS, 16384", "HISTORIES, 2048", "BACKLOGS, 14", "EVERYTHING, 16300"})
    void aFullRouterFitsItsContainer(Load load, int atLeast) throws IOException {
        Machine server = lab.machineWithMemory(MEMORY_BYTES);
        assertThat(server.memoryLimit()).isEqualTo(MEMORY_BYTES);
        Program router = server.serve(flagsOfTheLauncher());

        // On loopback, since one address may have only so many connections.
        Program crowd = lab.machineBeside(server).start(Crowd.class, load.name());
        String report = crowd.awaitLine("held \\d+", Duration.ofMinutes(5));

        assertThat(router.isRunning()).as("the router was not killed").isTrue();
        assertThat(router.lines()).noneMatch(line -> line.contains(" ERROR "));
        ProcessStatus status = server.statusOfJava();
        System.out.printf(
                "%s: %s; peak resident memory %d MiB; peak of the container %d MiB%n",
                load, report, status.peakResidentKib() >> 10, server.peakMemory() >> 20);
        assertThat(Integer.parseInt(report.substring("held ".length()))).isGreaterThanOrEqualTo(atLeast);
    }

    /** The image has no shell for the launcher, so its flags are read from a router that it starts here. */
    static List<String> flagsOfTheLauncher() throws IOException {
        try (RouterProcess router = new RouterProcess(Transport.NATIVE)) {
            return Stream.of(router.handle().info().arguments().orElseThrow())
                    .takeWhile(argument -> !argument.equals("-jar"))
                    .filter(flag -> !RouterProcess.testFlags(Transport.NATIVE).contains(flag))
                    .toList();
        }
    }
}
