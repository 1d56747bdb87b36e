package dev.waystation.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Starts deploy/compose.yaml. The tests pull nothing, so this machine's PostgreSQL stands in for the official image. */
@Tag("ci")
@ExtendWith(NeedsEngine.class)
class ComposeTest {
    /** An engine without iptables resolves no service's name. No port is published, so none can clash. */
    private static final String OVERRIDES = """
            x-router: &router
              image: %s
              ports: !reset []
              extra_hosts: ["database:10.77.0.200"]
            services:
              router-1: *router
              router-2: *router
              router-3: *router
              database:
                image: %s
                networks: {default: {ipv4_address: 10.77.0.200}}
            networks:
              default: {internal: true, ipam: {config: [{subnet: 10.77.0.0/24}]}}
            """;

    @TempDir
    Path folder;

    @Test
    void threeRoutersBecomeHealthyAndShareADirectory() throws IOException {
        Tools.require("docker-compose", "Compose 2 or later");
        Files.writeString(folder.resolve("overrides.yaml"), OVERRIDES.formatted(Image.product(), Image.postgres()));
        try {
            compose("up", "--detach", "--wait", "--wait-timeout=180");

            for (String router : List.of("router-1", "router-2", "router-3")) {
                Patience.await(router + " to join the fleet")
                        .untilAsserted(() -> assertThat(compose("logs", router)).contains("In the fleet's directory"));
                assertThat(compose("logs", router)).doesNotContain("NIO", "ERROR");
            }
            assertThat(compose("exec", "-T", "router-2", Image.JAVA, "-jar", Image.JAR, "ping", "-c1", "127.0.0.1"))
                    .contains("\"router-2\"", "reply 1");
        } finally {
            compose("down", "--volumes", "--timeout=1");
        }
    }

    private String compose(String... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                "docker-compose",
                "--project-name=waystation-test-" + ProcessHandle.current().pid(),
                "--file=" + Project.ROOT.resolve("deploy/compose.yaml"),
                "--file=" + folder.resolve("overrides.yaml"));
        command.command().addAll(List.of(arguments));
        command.environment()
                .putAll(Map.of(
                        "PUBLIC_HOST", "127.0.0.1", "ADMIN_TOKEN", "0123456789abcdef", "DATABASE_PASSWORD", "secret"));
        return Commands.run(command);
    }
}
