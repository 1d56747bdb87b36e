package dev.waystation.it.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.RouterProcess;
import dev.waystation.it.support.RouterProcess.Transport;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SIGTERM saves the games, whatever the process has run out of. */
@Tag("ci")
@EnabledOnOs(OS.LINUX)
class SaveUnderStrainTest {
    private static final int DESCRIPTORS = 256;

    private final int port = Ports.free();
    private final List<AutoCloseable> clients = new ArrayList<>();
    private Process router;

    @TempDir
    Path folder;

    SaveUnderStrainTest() throws IOException {}

    @AfterEach
    void endEverything() throws Exception {
        router.destroyForcibly();
        for (AutoCloseable client : clients) {
            client.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void withEveryDescriptorInUse(Transport transport) throws Exception {
        startAndHost("ulimit -n " + DESCRIPTORS + "; exec >/dev/null 2>&1", transport);
        for (int i = 0; i < DESCRIPTORS; i++) {
            clients.add(new Socket(InetAddress.getLoopbackAddress(), port));
        }
        Patience.await("the last descriptor")
                .until(() -> new File("/proc/" + router.pid() + "/fd").list().length == DESCRIPTORS);

        assertThatSigtermSaves();
    }

    /** Nobody reads standard output (3) or standard error (4), and {@code dd} writes until they are full. */
    @ParameterizedTest
    @ValueSource(strings = {"3", "3 4"})
    void withItsOutputFullFromTheStart(String streams) throws Exception {
        startAndHost(
                "exec 3>&1 4>&2; for fd in " + streams
                        + "; do dd if=/dev/zero of=/dev/fd/$fd oflag=nonblock 2>/dev/null; done",
                Transport.NATIVE);

        assertThatSigtermSaves();
    }

    private void startAndHost(String preparation, Transport transport) throws Exception {
        List<String> command = new ArrayList<>(List.of("bash", "-c", preparation + "; exec \"$@\"", "-"));
        command.addAll(List.of(Commands.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-cp", Project.CLASS_PATH));
        command.addAll(RouterProcess.testFlags(transport));
        command.addAll(List.of(Waystation.class.getName(), "serve", "--host=127.0.0.1", "--port=" + port));
        command.addAll(List.of("--hello-timeout=5min", "--state=" + folder.resolve("state")));
        router = new ProcessBuilder(command).start();
        Patience.await("the router's port")
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());

        Session<byte[]> session = Multiplayer.game("test/1")
                .timeout(Patience.DEADLINE)
                .closeTimeout(Duration.ofMillis(1))
                .build()
                .host(RouterAddress.of("127.0.0.1", port), SessionOptions.named("Den"));
        clients.add(session);
        session.joined().await();
    }

    private void assertThatSigtermSaves() throws IOException {
        router.toHandle().destroy(); // Through its handle, which leaves the pipes as they are.
        Patience.await("the router to stop").until(() -> !router.isAlive());

        assertThat(router.exitValue()).isZero();
        try (Router next = Router.onLoopback().state(folder.resolve("state")).start()) {
            assertThat(next.counters()).containsEntry(Counter.SESSIONS, 1L);
        }
    }
}
