package dev.waystation.it.client;

import static dev.waystation.it.client.Table.PATIENCE;
import static dev.waystation.it.client.Table.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.service.Router;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a JVM of its own can show. Each program returns from {@code main}, and so must exit by itself. */
class OwnJvmTest {
    @TempDir
    Path folder;

    private String run(Class<?> program, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        Path output = folder.resolve("output");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean exited = child.waitFor(180, SECONDS);
            String printed = Files.readString(output, ISO_8859_1);
            assertThat(exited && child.exitValue() == 0)
                    .as("a clean exit, after:%n%s", printed)
                    .isTrue();
            return printed;
        } finally {
            child.destroyForcibly();
        }
    }

    @Test
    void namesSurviveAnotherDefaultCharsetAndOpenSessionsKeepNoJvmAlive() throws Exception {
        assertThat(run(Names.class, "-Dfile.encoding=ISO-8859-1")).contains("names intact under ISO-8859-1");
    }

    @Test
    void twoHundredCyclesLeaveNoThreadOrDescriptor() throws Exception {
        assertThat(run(Cycles.class)).contains("back at the baseline");
    }

    static final class Names {
        public static void main(String[] args) throws Exception {
            Session<String> zoe = text("Zoë").build().host(Router.onLoopback(), SessionOptions.named("🚀x"));
            Session<String> guest = text("玩家一").build().join(zoe.joined().await());
            assertThat(guest.joined().await().hostedBy()).isEqualTo("Zoë");
            zoe.broadcast("ë玩🚀");
            zoe.remove(guest.self().id(), "再见 🚀");
            assertThat(Transcript.of(guest)).containsExactly("joined 🚀x", "Zoë: ë玩🚀", "closed REMOVED");
            assertThat(guest.members()).extracting(Member::name).containsExactly("Zoë", "玩家一");
            assertThat(guest.closed().await().message()).isEqualTo("再见 🚀");
            System.out.println("names intact under " + Charset.defaultCharset());
        }
    }

    static final class Cycles {
        public static void main(String[] args) throws Exception {
            Set<Thread> threads = Thread.getAllStackTraces().keySet();
            // The JDK opens some files once and keeps them, so descriptors are counted after a first round.
            cycle(Transport.WSS);
            awaitOnly(threads);
            long descriptors = descriptors();
            for (int i = 0; i < 200; i++) {
                cycle(i % 50 == 0 ? Transport.WSS : Transport.TCP);
            }
            awaitOnly(threads);
            assertThat(descriptors()).isLessThanOrEqualTo(descriptors);
            System.out.println("back at the baseline");
        }

        private static void cycle(Transport transport) throws Exception {
            try (Table table = new Table(
                            transport, Router.onLoopback().discovery(true).discoveryPort(0));
                    Session<String> ada = table.host(text("Ada"));
                    SessionBrowser browser = text("Ben")
                            .build()
                            .browse(BrowseOptions.withoutLan()
                                    .timeout(PATIENCE)
                                    .router(table.address())
                                    .probe(new InetSocketAddress(
                                            InetAddress.getLoopbackAddress(),
                                            table.router.discoveryPort().orElseThrow())));
                    Session<String> ben = table.join(text("Ben"), ada)) {
                ben.broadcast("hello");
                assertThat(Table.receive(ada, 1)).containsExactly("hello");
                Table.pollUntil(browser, row -> {}, () -> !browser.sessions().isEmpty());
            }
        }

        private static void awaitOnly(Set<Thread> baseline) throws InterruptedException {
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (!baseline.contains(thread)) {
                    thread.join(PATIENCE.toMillis());
                }
            }
            assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(baseline);
        }

        private static long descriptors() {
            return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                    ? unix.getOpenFileDescriptorCount()
                    : 0;
        }
    }
}
