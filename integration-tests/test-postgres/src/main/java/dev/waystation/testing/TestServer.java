package dev.waystation.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A running server for one test alone, which may therefore stop it. Closing it deletes its data. */
public final class TestServer implements AutoCloseable {
    /** Maven runs the tests in their module's folder. */
    private static final Path SCRIPT = Path.of("../.ci/postgres").toAbsolutePath();

    private final Path folder;
    private final String url;

    /** Skips or fails the test as {@link TestSchema} does. */
    public TestServer() throws IOException {
        TestSchema.requireServer();
        folder = Files.createTempDirectory("waystation-postgres");
        url = control("start");
    }

    /** The JDBC URL, which outlasts a restart. */
    public String url() {
        return url;
    }

    public void start() throws IOException {
        control("start");
    }

    public void stop() throws IOException {
        control("stop");
    }

    /** Stops both, gives the other all of this one's data and makes it the primary, and starts this one as a standby. */
    public void switchOverTo(TestServer other) throws IOException {
        stop();
        other.stop();
        run("rm", "-r", other.folder.resolve("data").toString());
        run("cp", "-a", folder.resolve("data").toString(), other.folder.toString());
        Files.createFile(folder.resolve("data/standby.signal"));
        start();
        other.start();
    }

    /** A URL that names this server and then the other, with this one's password. */
    public String urlWith(TestServer other) {
        return url.replace(
                "/postgres?",
                "," + URI.create(other.url.substring("jdbc:".length())).getAuthority() + "/postgres?");
    }

    @Override
    public void close() throws IOException {
        stop();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private String control(String verb) throws IOException {
        return run(SCRIPT.toString(), verb, folder.toString());
    }

    /** Returns the last line of the command's output. */
    private static String run(String... command) throws IOException {
        Path output = Files.createTempFile("waystation-postgres", ".txt");
        try {
            Process script = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.to(output.toFile()))
                    .start();
            int status = script.onExit().join().exitValue();
            String said = Files.readString(output, UTF_8).strip();
            if (status != 0) {
                throw new IOException(String.join(" ", command) + " failed: " + said);
            }
            return said.substring(said.lastIndexOf('\n') + 1);
        } finally {
            Files.delete(output);
        }
    }
}
