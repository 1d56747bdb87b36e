package dev.waystation.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Patience;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The image as users run it, under the restrictions of deploy/compose.yaml. */
@Tag("ci")
@ExtendWith(NeedsEngine.class)
class ImageTest {
    /** A router that had lost epoll would warn. */
    @ParameterizedTest
    @CsvSource({"--label=user=default, 65532, --label=tmp=read-only", "--user=1000:1000, 1000, --tmpfs=/tmp:noexec"})
    void runsWithoutRootBecomesHealthyAndStopsCleanly(String user, int uid, String temporaryFolder) throws IOException {
        String id = docker(
                        "run",
                        "--detach",
                        "--network=none",
                        "--memory=512m",
                        "--read-only",
                        "--cap-drop=ALL",
                        "--security-opt=no-new-privileges:true",
                        user,
                        temporaryFolder,
                        "--env=WAYSTATION_CONNECTIONS=900",
                        "--volume=/data",
                        "--health-interval=1s",
                        "--env=WAYSTATION_TLS_SELF_SIGNED=/data/identity.pem",
                        "--env=WAYSTATION_STATE=/data/state",
                        Image.product())
                .lines()
                .reduce((warning, last) -> last)
                .orElseThrow();
        try {
            Patience.await("a healthy container")
                    .untilAsserted(() -> assertThat(docker("inspect", "--format={{.State.Health.Status}}", id))
                            .as(docker("logs", id))
                            .isEqualTo("healthy"));

            String pid = docker("inspect", "--format={{.State.Pid}}", id);
            // A health check may be running beside the router.
            assertThat(docker("top", id, "-o", "pid,uid").lines().skip(1))
                    .anyMatch(process -> process.matches(pid + "\\s.*"))
                    .allMatch(process -> process.matches("\\d+\\s+" + uid));
            assertThat(waystation(id, "status")).contains("of 256 MiB");
            assertThat(waystation(id, "ping", "-c1", "127.0.0.1")).contains("reply 1");

            docker("stop", "--time=60", id);
            assertThat(docker("inspect", "--format={{.State.ExitCode}}", id)).isEqualTo("0");
            assertThat(docker("logs", id)).contains("stopped").doesNotContain("WARN", "ERROR", "TLS is the JDK's");
        } finally {
            docker("rm", "--force", "--volumes", id);
        }
    }

    @Test
    void runsAHubWithNoTemporaryFolder() throws IOException {
        String id =
                docker("run", "--detach", "--network=none", "--read-only", "--volume=/data", Image.product(), "relay");
        try {
            Patience.await("the hub's invite")
                    .untilAsserted(() -> assertThat(docker("logs", id)).contains("Invite:"));
        } finally {
            docker("rm", "--force", "--volumes", id);
        }
    }

    private static String waystation(String container, String... arguments) throws IOException {
        return docker(Stream.concat(Stream.of("exec", container, Image.JAVA, "-jar", Image.JAR), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private static String docker(String... arguments) throws IOException {
        return Commands.run(
                        Stream.concat(Stream.of("docker"), Stream.of(arguments)).toArray(String[]::new))
                .strip();
    }
}
